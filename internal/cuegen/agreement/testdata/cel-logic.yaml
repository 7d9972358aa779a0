- name: the message is kept
  spec: &numbers
    type: object
    properties: {a: {type: integer}, b: {type: integer}, c: {type: boolean}, d: {type: number}}
    x-kubernetes-validations: [{rule: "!has(self.a) || self.a != 13", message: 'a is "unlucky" \(a)'}]
  valid: [{a: 1}]
  invalid: [{a: 13}]
  message: 'a is "unlucky" \(a)'
- name: messageExpression and fieldPath
  spec:
    type: object
    properties: {a: {type: integer}, s: {type: string, maxLength: 9}}
    x-kubernetes-validations: [{rule: "has(self.a) && self.a < 5", messageExpression: "'too much for ' + self.s", message: fallback, fieldPath: .a}]
  valid: [{a: 1}]
  invalid: [{a: 7, s: bob}, {}]
  message: "a: too much for bob"
- {rule: has(self.a), spec: *numbers, valid: [{a: 0}], invalid: [{}, {a: null}], message: "failed rule: has(self.a)"}
- {rule: has(self.a) != has(self.b), spec: *numbers, valid: [{a: 0}, {b: 0}], invalid: [{}, {a: 0, b: 0}]}
- {rule: self.a <= self.b, spec: *numbers, valid: [{a: 1, b: 1}], invalid: [{a: 2, b: 1}, {a: 1}, {}]}
- {rule: self.a != 1, spec: *numbers, valid: [{a: 2}], invalid: [{a: 1}, {a: null}, {}]}
- {rule: "!(self.a == 1)", spec: *numbers, valid: [{a: 2}], invalid: [{a: 1}, {}]}
- {rule: self.a > 0 || self.b > 0, spec: *numbers, valid: [{a: 1}, {b: 1}], invalid: [{}, {a: 0}, {a: 0, b: 0}]}
- {rule: "!(self.a > 0 && self.b > 0)", spec: *numbers, valid: [{a: 0}, {b: 0}], invalid: [{}, {a: 1}, {a: 1, b: 1}]}
- {rule: "self.c ? self.a > 0 : self.b > 0", spec: *numbers, valid: [{c: true, a: 1}, {c: false, b: 1}], invalid: [{a: 1, b: 1}, {c: true, b: 1}]}
- {rule: "(self.c ? self.a : self.b) == 1", spec: *numbers, valid: [{c: true, a: 1}, {c: false, b: 1}], invalid: [{a: 1, b: 1}, {c: true, b: 1}]}
- {rule: "!((self.a > 0 || self.c) ? self.b > 0 : self.c)", spec: *numbers, valid: [{c: true, b: 0}, {a: 0, c: false}], invalid: [{c: false}, {a: 1}]}
- {rule: (self.a > 0) == self.c, spec: *numbers, valid: [{a: 1, c: true}, {a: 0, c: false}], invalid: [{a: 1, c: false}, {c: false}]}
- {rule: self.c == false, spec: *numbers, valid: [{c: false}], invalid: [{c: true}, {}]}
- {rule: "(has(self.a)?1:0)+(has(self.b)?1:0)+(has(self.c)?1:0) == 1", spec: *numbers, valid: [{c: false}], invalid: [{}, {a: 1, b: 1}]}
- {rule: "[has(self.a), has(self.b)].filter(x, x == true).size() <= 1", spec: *numbers, valid: [{}, {a: 1}], invalid: [{a: 1, b: 1}]}
- {rule: self.a + 2 * self.b - (1 - self.a) == 7, spec: *numbers, valid: [{a: 2, b: 2}], invalid: [{a: 1, b: 2}]}
- {rule: self.a / self.b == -2 && self.a % self.b == -1, spec: *numbers, valid: [{a: -7, b: 3}], invalid: [{a: 7, b: 0}, {a: 7, b: -3}]}
- {rule: -self.a < -1, spec: *numbers, valid: [{a: 2}], invalid: [{a: 1}]}
- {name: overflow, rule: self.a + self.b > 0, spec: *numbers, valid: [{a: 9223372036854775806, b: 1}], invalid: [{a: 9223372036854775807, b: 1}]}
- {rule: self.d >= 0.5 && self.d < double(self.a), spec: *numbers, valid: [{d: 0.5, a: 1}, {d: 1, a: 2}], invalid: [{d: 0.25, a: 1}, {d: 1, a: 1}]}
- {rule: "self.d in [1.0, 2.5] && int(self.d) < 2", spec: *numbers, valid: [{d: 1}], invalid: [{d: 2.5}, {d: 1.5}]}
- {rule: "self.?a.orValue(5) > 4 && !self.?b.hasValue()", spec: *numbers, valid: [{}, {a: 5}], invalid: [{a: 4}, {b: 1}]}
- {rule: "self.?a.value() == 1", spec: *numbers, valid: [{a: 1}], invalid: [{}]}
- name: optional chains
  spec:
    type: object
    properties: {o: {type: object, properties: {m: {type: object, additionalProperties: {type: integer}}, l: {type: array, items: {type: integer}}}}}
  rule: "self.?o.m[?'k'].orValue(1) < self.?o.?l[?0].orValue(2)"
  valid: [{}, {o: {m: {k: 0}, l: []}}]
  invalid: [{o: {m: {k: 2}}}, {o: {l: [1]}}]
- name: has on a nullable null
  spec: {type: object, properties: {a: {type: string, nullable: true}}}
  rule: "!has(self.a)"
  valid: [{}, {a: null}]
  invalid: [{a: ""}]
- {name: no rule runs on null, field: {type: string, nullable: true}, rule: self == 'a', valid: [a, null], invalid: [b]}
- name: int-or-string
  field: {x-kubernetes-int-or-string: true, maxLength: 9}
  rule: "type(self) == string ? self.matches('^[0-9]+%$') : self > 0"
  valid: [1, 5%]
  invalid: [0, "5"]
- {name: int-or-string of the wrong kind, field: {x-kubernetes-int-or-string: true}, rule: self < 10 || self == 'all', valid: [1, all], invalid: [some, 10]}
- name: optionalOldSelf runs on a new object
  field:
    type: integer
    x-kubernetes-validations: [{rule: "self > 0 || oldSelf.hasValue() && oldSelf.value() == self", optionalOldSelf: true}]
  valid: [1]
  invalid: [0]
- {field: {type: integer}, rule: self >= oldSelf, untranslated: oldSelf, valid: [1], invalid: [a]}
- {name: a transition rule on an object without fields, field: {type: object}, rule: self == oldSelf, untranslated: oldSelf, valid: [{}], invalid: [1]}
- {rule: self.d + 0.2 > 0.3, spec: *numbers, untranslated: floating-point, valid: [{d: 0.1}], invalid: [{d: 0}]}
- {field: {type: string, maxLength: 9}, rule: isQuantity(self), untranslated: isQuantity, valid: [1Gi], invalid: [x]}
