{{- $fleet := .Values.values }}
{{- $networks := dict }}
{{- range $name, $network := $fleet.networks }}
{{- $_ := set $networks $name (merge (omit $network "cidr") (dict "prefix" (splitList "/" $network.cidr | last | atoi))) }}
{{- end }}
{{- range $name, $machine := $fleet.machines }}
{{- $pool := get $fleet.pools $machine.pool }}
{{- $attributes := mergeOverwrite (deepCopy (get $fleet.models $machine.model)) $machine.attributes }}
{{- $instance := mergeOverwrite (deepCopy $pool.instance) $machine.instance }}
{{- $boot := $instance.bootInterface | default (keys $attributes.interfaces | first) }}
{{- $_ := merge $instance (dict "hostname" $name "bootInterface" $boot "id" (get $attributes.interfaces $boot).mac "installDisk" (keys $attributes.disks | first) "netboot" (dict "policy" "onDemand")) }}
{{- range $link := $instance.interfaces }}
{{- range $network, $address := $link.addresses }}
{{- $_ := set $link.addresses $network (merge (dict "address" $address) (get $networks $network)) }}
{{- end }}
{{- end }}
---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace }}
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: {{ $.Release.Name }}
    app.kubernetes.io/part-of: {{ $fleet.partOf | default $.Release.Name }}
    app.kubernetes.io/version: {{ $.Chart.Version }}
    instance.timoni.sh/name: {{ $.Release.Name }}
    instance.timoni.sh/namespace: {{ $.Release.Namespace }}
    wrought.dev/model: {{ $machine.model | quote }}
    wrought.dev/pool: {{ $machine.pool | quote }}
    wrought.dev/rack: {{ $attributes.location.rack | quote }}
    wrought.dev/site: {{ $attributes.location.site | quote }}
    {{- range $key, $value := merge (dict) ($machine.labels | default dict) $pool.labels }}
    {{ $key }}: {{ $value | quote }}
    {{- end }}
spec:
  {{- dict "attributes" $attributes "instance" $instance | toYaml | nindent 2 }}
{{- end }}
