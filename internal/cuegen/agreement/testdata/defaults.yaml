- {name: scalar, spec: {type: object, properties: {a: {type: integer, minimum: 1, default: 2}}}, valid: [{}, {a: null}, {a: 1}], invalid: [{a: 0}]}
- {name: negative, spec: {type: object, properties: {a: {type: integer, default: -1}}}, rule: self.a < 0, valid: [{}, {a: null}], invalid: [{a: 0}]}
- name: on a required field
  spec: {type: object, required: [a], properties: {a: {type: string, enum: [x, z], default: x}}}
  valid: [{}, {a: null}, {a: z}]
  invalid: [{a: w}]
- name: on a nullable field
  spec: {type: object, properties: {a: {type: integer, nullable: true, default: 1}}}
  rule: has(self.a)
  valid: [{}, {a: 2}]
  invalid: [{a: null}]
- name: nested
  spec:
    type: object
    properties:
      outer: {type: object, default: {}, properties: {inner: {type: integer, default: 3}, other: {type: integer}}}
      limit: {type: integer, default: 3}
  rule: self.outer.inner <= self.limit
  valid: [{}, {outer: null}, {outer: {inner: null}}, {outer: {inner: 9}, limit: 9}]
  invalid: [{limit: 2}, {limit: 2, outer: null}, {outer: {inner: 4}}]
- name: not below an object that is left out
  spec: {type: object, properties: {outer: {type: object, properties: {inner: {type: integer, default: 3}}}}}
  rule: "!has(self.outer) || self.outer.inner != 3"
  valid: [{}, {outer: null}, {outer: {inner: 1}}]
  invalid: [{outer: {}}]
- name: an object that the user replaces
  spec:
    type: object
    properties:
      o: {type: object, required: [a], default: {a: 1, b: 2}, properties: {a: {type: integer}, b: {type: integer}}}
  rule: has(self.o.b) || self.o.a == 5
  valid: [{}, {o: null}, {o: {a: 5}}]
  invalid: [{o: {}}, {o: {b: 2}}, {o: {a: 1}}]
- name: on a list
  spec: {type: object, properties: {l: {type: array, maxItems: 3, default: [a, b], items: {type: string, maxLength: 3}}}}
  rule: "'a' in self.l"
  valid: [{}, {l: null}, {l: [a]}, {l: [c, a]}]
  invalid: [{l: []}, {l: [b]}]
- name: on a list of objects
  spec:
    type: object
    properties:
      l:
        type: array
        maxItems: 3
        default: [{a: 1}]
        items: {type: object, required: [a], properties: {a: {type: integer}, b: {type: integer}}}
  rule: self.l.exists(x, x.a == 1)
  valid: [{}, {l: [{a: 1, b: 2}]}]
  invalid: [{l: [{}]}, {l: [{b: 1}]}, {l: []}]
- name: on a list of objects that fill themselves
  spec:
    type: object
    properties:
      l: {type: array, maxItems: 3, default: [{}], items: {type: object, properties: {a: {type: integer, default: 1}, b: {type: integer}}}}
  rule: self.l.exists(x, x.a == 1)
  valid: [{}, {l: [{}]}, {l: [{b: 2}]}, {l: [{a: 2}, {a: null}]}]
  invalid: [{l: [{a: 2}]}, {l: []}]
- name: on a map
  spec: {type: object, properties: {m: {type: object, default: {a: 1}, additionalProperties: {type: integer}}}}
  rule: "'a' in self.m"
  valid: [{}, {m: null}, {m: {a: 2}}]
  invalid: [{m: {}}, {m: {b: 1}}]
- name: on items and map values
  spec:
    type: object
    required: [l, m]
    properties:
      l: {type: array, maxItems: 5, items: {type: integer, default: 7}}
      m: {type: object, maxProperties: 5, additionalProperties: {type: integer, default: 7}}
  rule: self.l.sum() == 7 && self.m.all(k, self.m[k] == 7) && size(self.m) == 1
  valid: [{l: [null], m: {a: null}}, {l: [3, 4], m: {a: 7}}]
  invalid: [{l: [null, 1], m: {a: 7}}, {l: [7], m: {a: null, b: null}}]
- name: int-or-string
  spec: {type: object, properties: {a: {x-kubernetes-int-or-string: true, default: "25%"}}}
  rule: self.a != 0
  valid: [{}, {a: 1}, {a: "0"}]
  invalid: [{a: 0}]
- name: any value
  spec: {type: object, properties: {a: {x-kubernetes-preserve-unknown-fields: true, default: {b: 1}}, c: {x-kubernetes-preserve-unknown-fields: true, default: 1}}}
  valid: [{}, {a: {}}, {a: 1, c: [2]}, {a: null, c: null}]
  invalid: [{b: 1}]
- name: a mistake in a list that has a default is named
  field:
    type: array
    default: [{a: 1}]
    items: {type: object, properties: {a: {type: integer, default: 1}, b: {type: string, minLength: 2}}}
  valid: [[{}], [{b: xy}], [{a: 2}], [], null]
  invalid: [[{b: x}], [{c: x}]]
  message: strings.MinRunes(2)
