# Each case changes the schema of spec. One with no want passes even with --strict.
- name: looser bounds
  from: {type: integer, format: int32, minimum: 1, maximum: 5, multipleOf: 4}
  to: {type: integer, format: int64, minimum: 0, multipleOf: 2}
- name: the same bounds in other words
  from: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 9}
  to: {type: integer, format: int32, minimum: 1, allOf: [{maximum: 10, exclusiveMaximum: true}]}
- name: limits that limit nothing
  from: {type: array, items: {type: string}}
  to: {type: array, minItems: 0, x-kubernetes-list-type: atomic, items: {type: string, format: made-up}}
- name: a tighter bound
  from: {type: number, minimum: 0}
  to: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1}
  want: ["spec: breaks: now above 0, was at least 0", "spec: breaks: now at most 1, was unbounded"]
- name: fewer bits
  from: {type: integer}
  to: {type: integer, format: int32}
  want: ["spec: breaks: now limited to 32 bits"]
- name: a looser bound that the type cannot hold
  from: {type: integer, format: int32, maximum: 5}
  to: {type: integer, format: int32, maximum: 4294967295}
  want: ["spec: breaks: maximum 4294967295 is not a value of the field's type, so the server refuses every value"]
- name: an enum gives way to a pattern that takes its values
  from: {type: string, enum: [System]}
  to: {type: string, pattern: ^S, minLength: 1, maxLength: 6}
  want: ["spec: may surprise clients: enum removed"]
- name: an enum gives way to a pattern that does not
  from: {type: string, enum: [System, None]}
  to: {type: string, pattern: ^S}
  want: ["spec: cannot judge: new pattern `^S`", "spec: may surprise clients: enum removed"]
- name: a rule is laid out anew
  from: {type: string, x-kubernetes-validations: [{rule: "self != 'a'"}, {rule: "self != 'b'"}]}
  to: {type: string, x-kubernetes-validations: [{rule: "(self !=\n \"a\")", message: not a}]}
- name: a space within a rule's text
  from: {type: string, x-kubernetes-validations: [{rule: "self != 'a  b'"}]}
  to: {type: string, x-kubernetes-validations: [{rule: "self != 'a b'"}]}
  want: ["spec: cannot judge: new or changed rule `self != 'a b'`"]
- name: a format that a rule relies on
  from: {type: string, format: duration, x-kubernetes-validations: [{rule: "type(self) != string"}]}
  to: {type: string, x-kubernetes-validations: [{rule: "type(self) != string"}]}
  want: ["spec: cannot judge: format `duration` removed, so a rule reads it as text"]
- name: a new optional object with limits of its own
  from: {type: object}
  to: {type: object, properties: {a: {type: object, required: [b], properties: {b: {type: string, pattern: ^b}}}}}
- name: a new default below a default
  from: {type: object, default: {}, oneOf: [{required: [a]}], properties: {a: {type: string, default: a}}}
  to: {type: object, default: {}, oneOf: [{required: [a]}], properties: {a: {type: string, default: a}, b: {type: string, default: b}}}
- name: a new default that is counted
  from: {type: object, maxProperties: 1, properties: {a: {type: string}}}
  to: {type: object, maxProperties: 1, properties: {a: {type: string}, b: {type: string, default: b}}}
  want: ["spec.b: cannot judge: new field with a default, which a check around it sees"]
- name: a new default that its own fields spoil
  from: {type: object}
  to: {type: object, properties: {a: {type: object, default: {}, maxProperties: 0, properties: {b: {type: string, default: b}}}}}
  want: ["spec.a: breaks: new field whose default is refused once the defaults below it are filled in"]
- name: a new field in an open object
  from: {type: object, x-kubernetes-preserve-unknown-fields: true}
  to: {type: object, properties: {a: {type: string}}}
  want: ["spec.a: breaks: new field, where any value was kept", "spec: breaks: unknown fields are no longer kept"]
- name: nullable
  from: {type: object, properties: {a: {type: string}, b: {type: string, default: b}, c: {type: string, nullable: true}}}
  to: {type: object, properties: {a: {type: string, nullable: true}, b: {type: string, default: b, nullable: true}, c: {type: string}}}
  want:
    - "spec.a: may surprise clients: now nullable"
    - "spec.b: breaks: now nullable, so null no longer gives the default"
    - "spec.c: breaks: null is no longer a value"
- name: an anyOf gains a branch
  from: {type: string, anyOf: [{format: ipv4}]}
  to: {type: string, anyOf: [{format: ipv6}, {format: ipv4}]}
- name: a oneOf gains a branch
  from: {type: integer, oneOf: [{minimum: 1}]}
  to: {type: integer, oneOf: [{minimum: 1}, {maximum: 1}]}
  want: ["spec: cannot judge: new or changed check: exactly one of (at least 1; at most 1)"]
- name: list keys and the map type
  from: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b], items: {type: object}}
  to: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object, x-kubernetes-map-type: atomic}}
  want:
    - "spec: breaks: list type changed from map by `a, b` to map by `a`"
    - "spec[*]: breaks: map type changed from `granular` to `atomic`"
- name: a name stays text
  from: {type: object, properties: {"a.b\e[2J\n": {type: string}}}
  to: {type: object}
  want: ['spec["a.b\x1b[2J\n"]: breaks: field removed']
