- name: type
  root: {type: object}
  valid: [{}]
  invalid: [{kind: Gadget}, {apiVersion: example.com/v2}, {kind: null}, {spec: {}}]
- name: name
  root: {type: object}
  valid: [{metadata: {name: a.b-c}}, {metadata: {generateName: a-}}, {metadata: {name: "", generateName: a}}]
  invalid:
    - {metadata: {}}
    - {metadata: null}
    - {metadata: {name: ""}}
    - {metadata: {name: A}}
    - {metadata: {name: a-}}
    - {metadata: {name: a..b}}
    - {metadata: {generateName: a.}}
    - {metadata: {name: a, nmae: b}}
  message: name or generateName is required
- name: namespace
  root: {type: object}
  valid: [{metadata: {name: a, namespace: default}}, {metadata: {name: a, namespace: ""}}]
  invalid: [{metadata: {name: a, namespace: a.b}}, {metadata: {name: a, namespace: 1}}]
- name: labels
  root: {type: object}
  valid: [{metadata: {name: a, labels: {a: "", example.com/B_b: C.c, d: null}}}, {metadata: {name: a, labels: null}}]
  invalid:
    - {metadata: {name: a, labels: {a: 1}}}
    - {metadata: {name: a, labels: {a: "b c"}}}
    - {metadata: {name: a, labels: {a/b/c: d}}}
    - {metadata: {name: a, labels: {Example.com/a: b}}}
    - {metadata: {name: a, labels: {_a: b}}}
    - {metadata: {name: a, labels: {a: "0123456789012345678901234567890123456789012345678901234567890123"}}}
- name: annotations
  root: {type: object}
  valid: [{metadata: {name: a, annotations: {Example.com/a: "any text\n"}}}]
  invalid: [{metadata: {name: a, annotations: {"a b": c}}}, {metadata: {name: a, annotations: {a: true}}}]
- name: finalizers
  root: {type: object}
  valid: [{metadata: {name: a, finalizers: [example.com/a, orphan]}}]
  invalid: [{metadata: {name: a, finalizers: [orphan, foregroundDeletion]}}, {metadata: {name: a, finalizers: ["a b"]}}]
  jsonSchema: misses
- name: owners
  root: {type: object}
  valid: [{metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Pod, name: b, uid: c, controller: true}]}}]
  invalid:
    - {metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Pod, name: b}]}}
    - metadata:
        name: a
        ownerReferences:
          - {apiVersion: v1, kind: Pod, name: b, uid: c, controller: true}
          - {apiVersion: v1, kind: Pod, name: d, uid: e, controller: true}
  jsonSchema: misses
- name: as Go clients write it
  root: {type: object}
  valid: [{metadata: {name: a, creationTimestamp: null}}, {metadata: {name: a, creationTimestamp: "2024-01-01T00:00:00Z", generation: 3}}]
  invalid: [{metadata: {name: a, creationTimestamp: today}}]
- name: limits on the name
  root: {type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 3}}}}}
  valid: [{metadata: {name: abc}}]
  invalid: [{metadata: {name: abcd}}, {metadata: {name: A}}]
- name: a rule on the name
  root: {type: object}
  rule: self.metadata.name.startsWith('a') && size(self.metadata.name) < 8 && self.kind == 'Widget'
  valid: [{metadata: {name: ab}}, {metadata: {generateName: a-}}]
  invalid: [{metadata: {name: b}}, {metadata: {generateName: abc-}}]
- name: a root that keeps unknown fields
  root: {type: object, x-kubernetes-preserve-unknown-fields: true}
  valid: [{spec: {a: 1}}]
  invalid: [{metadata: {name: a, unknown: 1}}]
