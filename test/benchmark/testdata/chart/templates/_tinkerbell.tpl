{{- /* These cover the benchmark's fleets: one link, which holds the boot interface. */}}
{{- define "ip" -}}
{{- if contains ":" .address -}}
{address: "{{ .address }}", family: 6}
{{- else -}}
{address: {{ .address }}, family: 4, gateway: {{ .gateway }}, netmask: {{ index (dict "12" "255.240.0.0" "24" "255.255.255.0") (toString .prefix) }}}
{{- end }}
{{- end }}

{{- define "network" }}
{{- $name := keys .instance.interfaces | first }}
{{- $addresses := (get .instance.interfaces $name).addresses }}
{{- $first := get $addresses (keys $addresses | sortAlpha | first) }}
{{- $bond := get (.instance.bonds | default dict) $name | default dict }}
      network:
        version: 2
        ethernets:
          {{- range $bond.members | default (list $name) }}
          "{{ . }}":
            match: {macaddress: "{{ (get $.attributes.interfaces .).mac }}"}
            set-name: "{{ . }}"
          {{- end }}
        {{- if $bond }}
        bonds:
          "{{ $name }}":
            interfaces: {{ toJson $bond.members }}
            parameters:
              mode: "{{ $bond.mode }}"
              mii-monitor-interval: 100
        {{- end }}
        {{- with $first.vlan }}
        vlans:
          "{{ $name }}.{{ . }}":
            id: {{ . }}
            link: "{{ $name }}"
        {{- end }}
            addresses:
              {{- range $addresses }}
              - "{{ .address }}/{{ .prefix }}"
              {{- end }}
            routes:
              - {to: "0.0.0.0/0", via: "{{ $first.gateway }}"}
            nameservers:
              addresses: {{ toJson $first.nameservers }}
{{- end }}

{{- define "tinkerbell" }}
{{- $attributes := .attributes }}
{{- $instance := .instance }}
{{- $addresses := (values $instance.interfaces | first).addresses }}
{{- $leased := get $addresses (keys $addresses | sortAlpha | first) }}
{{- $carried := dict "attributes" $attributes "instance" (omit $instance "userData" "netboot") | toJson }}
---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  name: {{ .name }}
  {{- template "metadata" . }}
    wrought.dev/spec: {{ squote $carried }}
    wrought.dev/guarded: "{{ sha256sum $carried }}"
    wrought.dev/network-config: |
      {{- template "network" . }}
spec:
  agentID: "{{ $instance.id }}"
  bmcRef: {apiGroup: bmc.tinkerbell.org, kind: Machine, name: bmc-{{ .name }}}
  disks:
  - device: {{ (get $attributes.disks $instance.installDisk).device }}
  {{- range omit $attributes.disks $instance.installDisk }}
  - device: {{ .device }}
  {{- end }}
  interfaces:
  {{- range $port, $facts := $attributes.interfaces }}
  - netboot: {}
    disableDhcp: {{ ne $port $instance.bootInterface }}
    dhcp:
      mac: "{{ $facts.mac }}"
      hostname: {{ $instance.hostname }}
      arch: {{ $attributes.arch }}
      uefi: {{ eq $attributes.firmware "uefi" }}
      lease_time: 86400
      {{- if eq $port $instance.bootInterface }}
      ip: {{ template "ip" $leased }}
      name_servers: {{ toJson $leased.nameservers }}
      {{- with $leased.ntp }}
      time_servers: {{ toJson . }}
      {{- end }}
      {{- with $leased.vlan }}
      vlan_id: "{{ . }}"
      {{- end }}
      {{- end }}
  {{- end }}
  metadata:
    facility: {facility_code: {{ $attributes.location.site }}}
    manufacturer: {slug: {{ $attributes.vendor }}}
    instance:
      id: "{{ $instance.id }}"
      hostname: {{ $instance.hostname }}
      operating_system: {{ toJson $instance.os }}
      ips:
      {{- range $addresses }}
      - {{ template "ip" . }}
      {{- end }}
  {{- with $instance.userData }}
  userData: {{ quote . }}
  {{- end }}
---
apiVersion: bmc.tinkerbell.org/v1alpha1
kind: Machine
metadata:
  name: bmc-{{ .name }}
  {{- template "metadata" . }}
spec:
  connection:
    host: {{ $attributes.bmc.address }}
    port: 623
    insecureTLS: false
    authSecretRef: {name: {{ $attributes.bmc.secretName }}, namespace: {{ .top.Release.Namespace }}}
{{- end }}
