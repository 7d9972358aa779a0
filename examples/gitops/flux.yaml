# Flux applies rendered/dc1.yaml, which `wrought build` has written.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: dc1
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./rendered
  interval: 10m
  prune: true
  wait: true
  timeout: 5m
  # Left to itself, Flux waits for Ready, which one dead BMC would hold up.
  healthCheckExprs:
    - apiVersion: wrought.dev/v1beta1
      kind: Hardware
      current: >-
        status.conditions.exists(c, c.type == 'Synced' && c.status == 'True' && c.observedGeneration == metadata.generation)
      failed: >-
        status.conditions.exists(c, c.type == 'Synced' && c.status == 'False' && c.observedGeneration == metadata.generation)
