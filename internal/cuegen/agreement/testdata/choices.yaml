- name: oneOf required
  spec: {type: object, properties: {a: {type: string}, b: {type: object}}, oneOf: [{required: [a]}, {required: [b]}]}
  valid: [{a: x}, {b: {}}, {a: null, b: {}}]
  invalid: [{a: x, b: {}}, {}, {a: null}]
  message: "exactly one of (a is set; b is set)"
- name: at most one, as protobuf generators write it
  spec:
    type: object
    properties: {a: {type: string}, b: {type: string}}
    oneOf: [{not: {anyOf: [{required: [a]}, {required: [b]}]}}, {required: [a]}, {required: [b]}]
  valid: [{}, {a: x}, {a: null, b: null}]
  invalid: [{a: x, b: x}]
- name: anyOf formats
  field: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
  valid: [10.0.0.1, "::1"]
  invalid: [example.com]
- {name: allOf, field: {type: integer, allOf: [{minimum: 1}, {minimum: 2}, {maximum: 3}]}, valid: [2, 3], invalid: [1, 4]}
- {name: not, field: {type: string, not: {enum: [root]}}, valid: [user, null], invalid: [root]}
- {name: oneOf numbers, field: {type: integer, oneOf: [{multipleOf: 2}, {multipleOf: 3}]}, valid: [2, 9], invalid: [6, 5]}
- name: a union with a default discriminator
  spec:
    type: object
    properties: {type: {type: string, default: IP}, value: {type: string}}
    oneOf:
      - properties: {type: {enum: [IP]}, value: {anyOf: [{format: ipv4}, {format: ipv6}]}}
      - properties: {type: {not: {enum: [IP]}}}
  valid: [{value: 10.0.0.1}, {type: Name, value: a}, {type: null}]
  invalid: [{value: a}, {type: null, value: a}]
- name: anyOf on lists
  field: {type: array, items: {type: string}, anyOf: [{maxItems: 1}, {items: {pattern: ^a}}]}
  valid: [[b], [a, ab]]
  invalid: [[a, b]]
- name: nested required
  spec:
    type: object
    properties: {a: {type: object, properties: {b: {type: integer, nullable: true}}}}
    allOf: [{required: [a], properties: {a: {required: [b]}}}]
  valid: [{a: {b: 1}}, {a: {b: null}}]
  invalid: [{a: {}}, {}]
- name: on an int-or-string
  field: {x-kubernetes-int-or-string: true, not: {minimum: 5, pattern: ^a}}
  valid: [4, b]
  invalid: [5, a]
- name: on unknown fields
  field: {type: object, x-kubernetes-preserve-unknown-fields: true, oneOf: [{required: [a]}, {required: [b]}]}
  valid: [{a: 1}, {b: null, c: 1}]
  invalid: [{a: 1, b: 1}, {}]
- name: on any value
  field: {x-kubernetes-preserve-unknown-fields: true, anyOf: [{required: [a]}, {required: [b]}]}
  valid: [{a: 1}, 1]
  invalid: [{c: 1}]
- name: on map values
  field: {type: object, additionalProperties: {type: string, anyOf: [{maxLength: 1}, {pattern: ^a}]}}
  valid: [{k: b, j: ab}]
  invalid: [{k: bb}]
  message: "v[k]: expected"
- {name: nullable with an enum under allOf, field: {type: string, nullable: true, allOf: [{enum: [a]}]}, valid: [a, null], invalid: [b]}
