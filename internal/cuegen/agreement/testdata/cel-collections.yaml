- rule: self.l.all(x, x > 0)
  spec: &collections
    type: object
    properties:
      l: &integers {type: array, maxItems: 9, items: {type: integer, format: int32}}
      k: *integers
      i: {type: integer}
      s: {type: string, maxLength: 9}
      m: &counts {type: object, maxProperties: 9, additionalProperties: {type: integer}}
      p: *counts
      o:
        type: array
        maxItems: 9
        items: {type: object, properties: {a: {type: integer}, b: {type: string, maxLength: 9, default: x}}}
  valid: [{l: []}, {l: [1, 2]}]
  invalid: [{l: [1, 0]}, {}]
  jsonSchema: &nulls rough
- {rule: "self.o.exists(x, x.a == 1)", spec: *collections, jsonSchema: *nulls, valid: [{o: [{}, {a: 1}]}], invalid: [{o: []}, {o: [{}]}]}
- {rule: "!self.o.all(x, x.a == 1)", spec: *collections, jsonSchema: *nulls, valid: [{o: [{}, {a: 2}]}], invalid: [{o: []}, {o: [{}]}]}
- {rule: "self.o.exists_one(x, x.a == 1)", spec: *collections, jsonSchema: *nulls, valid: [{o: [{a: 2}, {a: 1}]}], invalid: [{o: [{a: 1}, {a: 1}]}, {o: [{}, {a: 1}]}]}
- {rule: "self.o.all(x, self.o.exists_one(y, x.b == y.b))", spec: *collections, jsonSchema: *nulls, valid: [{o: [{}, {b: z}]}], invalid: [{o: [{}, {b: x}]}]}
- {rule: "self.o.filter(x, x.b == 'x').all(x, has(x.a))", spec: *collections, jsonSchema: *nulls, valid: [{o: [{a: 1}, {b: z}]}], invalid: [{o: [{b: null}]}]}
- {rule: "self.o.map(x, x.a * 2).exists(x, x == 4)", spec: *collections, jsonSchema: *nulls, valid: [{o: [{a: 2}]}], invalid: [{o: [{a: 2}, {}]}]}
- {rule: "self.s in self.o.map(x, has(x.a), x.b)", spec: *collections, jsonSchema: *nulls, valid: [{s: x, o: [{a: 2}]}], invalid: [{s: x, o: [{}]}]}
- {rule: "self.o[0].b in ['x', 'z']", spec: *collections, jsonSchema: *nulls, valid: [{o: [{}]}, {o: [{b: z}]}], invalid: [{o: []}, {o: [{b: w}]}]}
- {rule: "self.l[self.i] == 5", spec: *collections, jsonSchema: *nulls, valid: [{l: [0, 5], i: 1}], invalid: [{l: [5], i: 1}, {l: [5], i: -1}]}
- {rule: self.i in self.l, spec: *collections, jsonSchema: *nulls, valid: [{l: [1], i: 1}], invalid: [{l: [], i: 1}, {l: [1]}]}
- {rule: "!(self.s in self.m)", spec: *collections, jsonSchema: *nulls, valid: [{s: a, m: {b: 1}}, {s: a, m: {a: null}}], invalid: [{s: a, m: {a: 1}}, {s: a}]}
- {rule: "self.m[self.s] > self.m.low", spec: *collections, jsonSchema: *nulls, valid: [{s: a, m: {a: 2, low: 1}}], invalid: [{s: b, m: {a: 2, low: 1}}]}
- {rule: has(self.m.a) && size(self.m) == 1, spec: *collections, jsonSchema: *nulls, valid: [{m: {a: 1, b: null}}], invalid: [{m: {a: null}}, {m: {a: 1, b: 1}}]}
- {rule: "self.m.all(k, k.size() < 2 && self.m[k] > 0)", spec: *collections, jsonSchema: *nulls, valid: [{m: {a: 1, long: null}}], invalid: [{m: {long: 1}}]}
- {rule: "self.m.all(k, v, v > size(k))", spec: *collections, jsonSchema: *nulls, valid: [{m: {a: 2}}], invalid: [{m: {ab: 2}}]}
- {rule: "self.l.all(i, v, v == i)", spec: *collections, jsonSchema: *nulls, valid: [{l: [0, 1]}], invalid: [{l: [1]}]}
- {rule: self.l == self.k, spec: *collections, jsonSchema: *nulls, valid: [{l: [1], k: [1]}], invalid: [{l: [1, 2], k: [2, 1]}]}
- {rule: self.m == self.p, spec: *collections, jsonSchema: *nulls, valid: [{m: {a: 1, b: null}, p: {a: 1}}], invalid: [{m: {a: 1}, p: {}}]}
- {rule: "self.o[0] != self.o[1]", spec: *collections, jsonSchema: *nulls, valid: [{o: [{a: 1}, {}]}], invalid: [{o: [{a: null}, {b: x}]}]}
- {rule: "self.l != []", spec: *collections, jsonSchema: *nulls, valid: [{l: [1]}], invalid: [{l: []}]}
- {rule: "size(self.l + self.k) == 3", spec: *collections, jsonSchema: *nulls, valid: [{l: [1], k: [1, 2]}], invalid: [{l: [1], k: []}]}
- {rule: "(has(self.m) ? self.m : {}).size() < 2", spec: *collections, jsonSchema: *nulls, valid: [{}, {m: {a: 1, b: null}}], invalid: [{m: {a: 1, b: 1}}]}
- {rule: "{'a': 1, 'b': 2}[self.s] == self.i", spec: *collections, jsonSchema: *nulls, valid: [{s: b, i: 2}], invalid: [{s: c, i: 2}]}
- {rule: self.l.sum() == 3 && self.l.min() > 0 && self.l.max() < 3, spec: *collections, jsonSchema: *nulls, valid: [{l: [1, 2]}], invalid: [{l: [3]}, {l: []}]}
- {rule: "sets.contains(self.l, self.k)", spec: *collections, jsonSchema: *nulls, valid: [{l: [1, 2], k: [2]}], invalid: [{l: [1], k: [2]}]}
- {rule: "sets.intersects(self.l, self.k)", spec: *collections, jsonSchema: *nulls, valid: [{l: [1, 2], k: [2, 3]}], invalid: [{l: [1], k: []}]}
- {rule: "sets.equivalent(self.l, self.k)", spec: *collections, jsonSchema: *nulls, valid: [{l: [1, 2], k: [2, 1, 1]}], invalid: [{l: [1, 2], k: [1]}]}
- name: a rule deep in lists and maps
  field:
    type: object
    maxProperties: 3
    additionalProperties: {type: array, maxItems: 3, items: {type: integer, x-kubernetes-validations: [{rule: self % 2 == 0, message: must be 100% even}]}}
  valid: [{a: [2], b: null}]
  invalid: [{a: [2], b: [0, 3]}]
  message: "v[b][1]: must be 100% even"
  jsonSchema: *nulls
- name: sets are equal in any order
  spec:
    type: object
    required: [a, b]
    properties:
      a: &set {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: integer}}
      b: *set
  rule: self.a == self.b
  untranslated: comparing sets
  valid: [{a: [1, 2], b: [2, 1]}]
  invalid: [{a: [1], b: [2]}]
