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
{{- $labels := merge (dict) ($machine.labels | default dict) $pool.labels }}
{{- $one := dict "top" $ "name" $name "machine" $machine "labels" $labels "attributes" $attributes "instance" $instance }}
{{- if eq $fleet.output "tinkerbell" }}
{{- template "tinkerbell" $one }}
{{- else }}
---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  name: {{ $name }}
  {{- template "metadata" $one }}
spec:
  {{- dict "attributes" $attributes "instance" $instance | toYaml | nindent 2 }}
{{- end }}
{{- end }}
