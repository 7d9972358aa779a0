- name: required
  spec: {type: object, required: [a], properties: {a: {type: string}, b: {type: string}}}
  valid: [{a: ""}, {a: x, b: null}]
  invalid: [{}, {a: null}]
- {name: unknown field, spec: {type: object, properties: {a: {type: string}}}, valid: [{}], invalid: [{b: 1}, {b: null}]}
- {name: object without fields, field: {type: object}, valid: [{}, null], invalid: [{a: 1}, []]}
- name: null on optional fields
  spec:
    type: object
    properties:
      object: {type: object, required: [a], properties: {a: {type: string}}}
      items: {type: array, minItems: 1, items: {type: string}}
      entries: {type: object, additionalProperties: {type: string}}
  valid: [{object: null, items: null, entries: null}, {entries: {a: null}}]
  invalid: [{items: [null]}, {object: {}}]
- name: nullable
  spec: {type: object, required: [a], properties: {a: {type: string, nullable: true, minLength: 2}}}
  valid: [{a: null}, {a: xx}]
  invalid: [{}, {a: x}]
- {name: nullable enum, field: {type: string, nullable: true, enum: [a]}, valid: [a], invalid: [null]}
- {name: nullable items, field: {type: array, items: {type: integer, nullable: true}}, valid: [[1, null]], invalid: [[a]]}
- {name: item counts, field: {type: array, minItems: 1, maxItems: 2, items: {type: integer}}, valid: [[1], [1, 1]], invalid: [[], [1, 2, 3]]}
- {name: map values, field: {type: object, additionalProperties: {type: integer, minimum: 1}}, valid: [{a: 1, _b: 2, "#c": 3}], invalid: [{a: 0}, {_b: 0}]}
- name: entry counts
  field: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: integer}}
  valid: [{a: 1}, {a: 1, b: 2, c: null}]
  invalid: [{a: 1, b: 2, c: 3}, {}, {a: null}]
  message: "v: expected: at most 2 entries"
  jsonSchema: rough
- name: field counts
  spec:
    type: object
    minProperties: 2
    maxProperties: 2
    properties: {a: {type: integer}, b: {type: integer, nullable: true}, c: {type: integer, default: 1}, d: {type: object}}
  valid: [{a: 1}, {b: null}, {d: {}, a: null, c: 5}]
  invalid: [{}, {a: null}, {a: 1, b: 2}]
  jsonSchema: rough
- name: required map key
  field: {type: object, required: [a], additionalProperties: {type: string}}
  valid: [{a: x}]
  invalid: [{b: x}, {a: null}]
- name: set
  field: {type: array, x-kubernetes-list-type: set, items: {type: string}}
  valid: [[a, b], []]
  invalid: [[a, b, a]]
- name: set with a default item
  field: {type: array, x-kubernetes-list-type: set, items: {type: string, default: a}}
  valid: [[null, b]]
  invalid: [[null, a], [b, b]]
  jsonSchema: misses
- name: set of objects
  field:
    type: array
    x-kubernetes-list-type: set
    items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}, b: {type: integer, default: 1}}}
  valid: [[{a: 1}, {a: 2}, {}], [{b: 1}, {b: 2}]]
  invalid: [[{a: 1}, {a: 1}], [{}, {a: null}], [{b: 1}, {}], [{b: null}, {}]]
  jsonSchema: misses
- name: set of maps
  field: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: integer}}}
  valid: [[{a: 1}, {a: 1, b: 1}]]
  invalid: [[{a: 1, b: null}, {a: 1}]]
  jsonSchema: misses
- name: map list
  field:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items: {type: object, required: [name], properties: {name: {type: string}, value: {type: integer}}}
  valid: [[{name: a}, {name: b}], [{name: _a}, {name: _b}]]
  invalid: [[{name: a, value: 1}, {name: a, value: 2}], [{value: 1}]]
  message: "v: two items have the same name"
  jsonSchema: misses
- name: map list with a default on a key
  field:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}
  valid: [[{port: 1}, {port: 1, protocol: UDP}, {port: 2}]]
  invalid: [[{port: 1}, {port: 1, protocol: TCP}], [{port: 1}, {port: 1, protocol: null}]]
  jsonSchema: misses
- name: preserved unknown fields
  field:
    type: object
    x-kubernetes-preserve-unknown-fields: true
    required: [undeclared]
    properties: {known: {type: object, properties: {a: {type: integer}}}}
  valid: [{undeclared: null, other: {deep: [1, {b: null}]}}]
  invalid: [{undeclared: 1, known: {b: 1}}, {}, 1]
- name: any value
  spec: {type: object, required: [a], properties: {a: {x-kubernetes-preserve-unknown-fields: true}}}
  valid: [{a: 1}, {a: [null]}, {a: {b: {c: d}}}]
  invalid: [{a: null}, {}]
- name: any value with limits
  field: {x-kubernetes-preserve-unknown-fields: true, maxLength: 1, minimum: 0, maxItems: 1, properties: {a: {type: integer}}}
  valid: [a, 0, true, [1], {a: 1, b: x}]
  invalid: [ab, -1, [1, 2], {a: x}]
- name: list that preserves unknown fields
  field: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object, properties: {a: {type: integer}}}}
  valid: [[{b: 1}]]
  invalid: [[{a: x}]]
- name: embedded resource
  field: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
  valid:
    - {apiVersion: v1, kind: Pod, spec: {a: 1}}
    - {apiVersion: a/v1, kind: Pod, metadata: {name: "Any:Name", labels: {a: b}}}
  invalid:
    - {kind: Pod}
    - {apiVersion: v1}
    - {apiVersion: a/b/c, kind: Pod}
    - {apiVersion: v1, kind: "1Pod"}
    - {apiVersion: v1, kind: Pod, metadata: {name: a/b}}
    - {apiVersion: v1, kind: Pod, metadata: {name: ".."}}
    - {apiVersion: v1, kind: Pod, metadata: {labels: {"a b": c}}}
    - {apiVersion: v1, kind: Pod, metadata: {unknown: 1}}
- name: embedded resource with fields
  field:
    type: object
    x-kubernetes-embedded-resource: true
    properties: {kind: {type: string, enum: [Pod]}, metadata: {type: object}, spec: {type: integer}}
  valid: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: 1}]
  invalid: [{apiVersion: v1, kind: Job}, {apiVersion: v1, kind: Pod, status: 1}]
- name: fields named like builtins, packages and keywords
  spec:
    type: object
    properties:
      string: {type: string, maxLength: 3, default: a}
      strings: {type: array, maxItems: 2, items: {type: string, maxLength: 2}}
      list: {type: array, maxItems: 2, items: {type: integer, format: int32}}
      int32: {type: integer, format: int32}
      len: {type: integer}
      error: {type: boolean}
      if: {type: string}
      "null": {type: string}
      _hidden: {type: string}
      "#def": {type: string}
      a-b.c: {type: string}
      item: {type: array, maxItems: 2, items: {type: string, maxLength: 5, x-kubernetes-validations: [{rule: self != 'x'}]}}
      i: {type: integer}
    x-kubernetes-validations:
      - rule: "!has(self.list) || has(self.len) && self.list.all(len, len < self.len)"
      - rule: "!has(self.__if__) || has(self.a__dash__b__dot__c) || has(self._hidden) || self.string == 'b'"
      - rule: "!has(self.error) || size(self.string) > 1"
  valid: [{list: [1], len: 2, if: x, _hidden: z, "#def": z, "null": z, strings: [ab], int32: 1}, {if: x, string: b}, {error: true, string: ab}]
  invalid: [{list: [2], len: 2}, {if: x}, {error: true}, {_hidden: 1}, {item: [x], i: 1}, {strings: [abc]}]
- name: scale subresource
  subresources: {scale: {specReplicasPath: .spec.v, statusReplicasPath: .status.replicas}}
  field: {type: integer}
  valid: [0, 2147483647, null]
  invalid: [-1, 2147483648]
- name: a required field that is not declared
  field: {type: object, properties: {a: {type: string}}, required: [b]}
  valid: [null]
  invalid: [{a: x}, {b: x}]
