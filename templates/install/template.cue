package install

import (
	"list"
	"strings"

	"wrought.dev/wrought/templates/tinkerbell/rules"
)

// _template is the Go template of a Workflow, given the values in $install.
//
// Text is written with printf "%+q", whose ASCII is also a YAML string. With toJson, YAML
// would fold or refuse some characters. The scripts get all text in their environment.
//
// Whatever can fail without the image comes before the disk is erased. The actions hand
// over in /dev/wrought, since /dev is the one folder that every installer can share.
_template: #"""
	{{- $hardware := .hardware }}
	{{- $carried := dig "metadata" "annotations" "\#(rules.Keys.carried)" "" $hardware }}
	{{- if not $carried }}{{ fail "the Workflow's hardwareRef must name a Hardware that Wrought keeps" }}{{ end }}
	{{- if eq (dig "metadata" "labels" "\#(rules.Keys.claimant)" "" $hardware) "\#(rules.NoClaimant)" }}{{ fail "the machine is outOfService" }}{{ end }}
	{{- $spec := fromJson $carried }}
	{{- $instance := $spec.instance }}

	{{- if not (hasKey $instance "installDisk") }}{{ fail "the machine has no disk to install to; add one to attributes.disks" }}{{ end }}
	{{- $disk := index $spec.attributes.disks $instance.installDisk }}
	{{- $others := list }}
	{{- range omit $spec.attributes.disks $instance.installDisk }}
	  {{- range pick . "serial" "wwn" }}{{ $others = append $others . }}{{ end }}
	{{- end }}
	{{- $network := get $hardware.metadata.annotations "\#(rules.Keys.networkConfig)" }}
	{{- if or (hasPrefix "#" $network) (gt (len $network) 131000) }}{{ fail "the network config is too large; give the machine fewer addresses, routes or annotations" }}{{ end }}
	{{- if gt (len (get $hardware.spec "vendorData")) 131000 }}{{ fail "the vendor data has more than the 131,000 bytes that an action can be given" }}{{ end }}

	{{- $os := $install }}
	{{- $slug := dig "os" "slug" "" $instance }}
	{{- if and $slug (hasKey $install "bySlug") }}
	  {{- $os = get $install.bySlug $slug }}
	  {{- if not $os }}{{ fail (printf "install.bySlug has no image for the machine's os.slug %q" $slug) }}{{ end }}
	{{- end }}
	{{- $image := $os.image }}
	{{- if eq (get $spec.attributes "arch") "aarch64" }}{{ $image = or (get $os "arm64Image") $image }}{{ end }}
	{{- $compressed := regexMatch `\#(_compressed)$` $image }}
	{{- $writer := ternary "image2disk" "qemuimg2disk" $compressed }}
	{{- if hasPrefix "oci://" $image }}{{ $writer = "oci2disk" }}{{ end -}}

	version: "0.1"
	name: wrought-install
	global_timeout: 7200
	tasks:
	  - name: install
	    worker: {{ or (get $hardware.spec "agentID") (index $hardware.spec.interfaces 0).dhcp.mac | printf "%+q" }}
	    volumes: ["/dev:/dev"]
	    actions:
	      - name: find-disk
	        image: {{ printf "%+q" $install.actions.shell }}
	        timeout: 300
	        environment:
	          DEVICE: {{ printf "%+q" $disk.device }}
	          SERIAL: {{ get $disk "serial" | printf "%+q" }}
	          WWN: {{ get $disk "wwn" | printf "%+q" }}
	          OTHER_DISKS: {{ join "\n" $others | printf "%+q" }}
	        \#((_command & {script: _findDisk}).out)

	      - name: prepare-first-boot
	        image: {{ printf "%+q" $install.actions.shell }}
	        timeout: 300
	        environment:
	          INSTANCE_ID: {{ printf "%+q" $instance.id }}
	          META_DATA: |
	            instance-id: {{ printf "%+q" $instance.id }}
	            hostname: {{ printf "%+q" $instance.hostname }}
	            local-hostname: {{ printf "%+q" $instance.hostname }}
	            {{- with get $instance "sshKeys" }}
	            public-keys:
	              {{- range . }}
	              - {{ printf "%+q" . }}
	              {{- end }}
	            {{- end }}
	          NETWORK_CONFIG: {{ printf "%+q" $network }}
	          VENDOR_DATA: {{ get $hardware.spec "vendorData" | printf "%+q" }}
	          HAS_USER_DATA: "{{ not (empty (get $hardware.spec "userData")) }}"
	          METADATA_URL: {{ get $install "metadataURL" | trimSuffix "/" | printf "%+q" }}
	        \#((_command & {script: _prepareFirstBoot}).out)

	      - name: write-image
	        image: {{ get $install.actions $writer | printf "%+q" }}
	        timeout: 3600
	        environment:
	          IMG_URL: {{ trimPrefix "oci://" $image | printf "%+q" }}
	          DEST_DISK: /dev/wrought/disk
	          {{- if $compressed }}
	          COMPRESSED: "true"
	          {{- end }}

	      - name: write-first-boot
	        image: {{ printf "%+q" $install.actions.shell }}
	        timeout: 300
	        environment:
	          ROOT_PARTITION: "{{ get $os "rootPartition" }}"
	        \#((_command & {script: _writeFirstBoot}).out)

	      # A plain reboot would come before the action's report, and the Workflow would never end.
	      - name: reboot
	        image: {{ printf "%+q" $install.actions.waitdaemon }}
	        timeout: 300
	        pid: host
	        volumes: ["/var/run/docker.sock:/var/run/docker.sock"]
	        environment:
	          IMAGE: {{ printf "%+q" $install.actions.shell }}
	          WAIT_SECONDS: "10"
	        command: [reboot, -f]
	"""#

// _command is the field of an action that runs a script, which may hold no "{{".
// Tests set ROOT, to run it on a made-up machine.
_command: {
	script: string

	let lines = list.Concat([
		[#": "${ROOT=}""#, #"fail() { printf '%s\n' "$*" >&2; exit 1; }"#],
		strings.Split(script, "\n"),
	])
	out: """
		command:
		          - sh
		          - -euc
		          - |
		\(strings.Join([for line in lines if line != "" {"            \(line)"}], "\n"))
		"""
}
