# Argo CD applies rendered/dc1.yaml, which `wrought build` has written.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: dc1
  namespace: argocd
spec:
  project: default
  source: {repoURL: https://git.example.com/fleet.git, targetRevision: main, path: rendered}
  destination: {server: https://kubernetes.default.svc, namespace: metal}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [ServerSideApply=true]
---
# Add this key to Argo CD's own ConfigMap. Health follows Synced, which a dead BMC
# leaves as it is.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  labels: {app.kubernetes.io/name: argocd-cm, app.kubernetes.io/part-of: argocd}
data:
  resource.customizations.health.wrought.dev_Hardware: |
    for _, c in ipairs(obj.status and obj.status.conditions or {}) do
      if c.type == "Synced" and c.observedGeneration == obj.metadata.generation then
        return {status = c.status == "True" and "Healthy" or "Degraded", message = c.message}
      end
    end
    return {status = "Progressing", message = "waiting for the controller"}
