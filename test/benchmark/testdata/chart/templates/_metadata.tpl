{{- /* It ends with the annotations, so that a caller can add some. */}}
{{- define "metadata" }}
  namespace: {{ .top.Release.Namespace }}
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: {{ .top.Release.Name }}
    app.kubernetes.io/part-of: {{ .top.Values.values.partOf | default .top.Release.Name }}
    app.kubernetes.io/version: {{ .top.Chart.Version }}
    instance.timoni.sh/name: {{ .top.Release.Name }}
    instance.timoni.sh/namespace: {{ .top.Release.Namespace }}
    wrought.dev/model: {{ .machine.model | quote }}
    wrought.dev/pool: {{ .machine.pool | quote }}
    wrought.dev/rack: {{ .attributes.location.rack | quote }}
    wrought.dev/site: {{ .attributes.location.site | quote }}
    {{- range $key, $value := .labels }}
    {{ $key }}: {{ $value | quote }}
    {{- end }}
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
{{- end }}
