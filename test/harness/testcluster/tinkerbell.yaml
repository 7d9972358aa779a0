# Stand-ins for Tinkerbell's CRDs. They declare only the fields whose merging or
# defaulting matters to an apply, and accept all others.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hardware.tinkerbell.org}
spec:
  group: tinkerbell.org
  scope: Namespaced
  names: {kind: Hardware, plural: hardware, singular: hardware}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                userData: {type: string}
                bmcRef: {type: object, x-kubernetes-map-type: atomic, x-kubernetes-preserve-unknown-fields: true}
                interfaces:
                  type: array
                  x-kubernetes-list-type: atomic
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      disableDhcp: {type: boolean, default: false}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: machines.bmc.tinkerbell.org}
spec:
  group: bmc.tinkerbell.org
  scope: Namespaced
  names: {kind: Machine, plural: machines}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                connection:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    port: {type: integer, default: 623}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: templates.tinkerbell.org}
spec:
  group: tinkerbell.org
  scope: Namespaced
  names: {kind: Template, plural: templates}
  versions:
    - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
