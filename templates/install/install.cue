// Package install renders the Tinkerbell Template that installs a machine.
//
// One Template serves a whole fleet. Tinkerbell evaluates it for each Workflow, and it
// then reads the machine from its Hardware, so it adds nothing to the machines' objects.
//
//	template.cue   the Workflow's actions
//	disk.cue       the script that picks the disk to erase
//	firstboot.cue  the scripts that give cloud-init its config
//	check.cue      the mistakes in the values
package install

import (
	"encoding/json"
	"strings"

	"wrought.dev/wrought/templates/fleet"
)

// Template has no objects unless the values have `install`.
//
// In:  settings and metadata, from fleet.Settings.
// Out: findings and objects.
Template: {
	settings:          _
	Metadata=metadata: _

	findings: [if settings.install != _|_ for finding in (_checkURLs & {install: settings.install}).findings {finding}]
	objects: [if settings.install != _|_ {
		// The keys have one order, so that each route renders the same bytes.
		let values = json.Marshal({
			for key in _osKeys if settings.install[key] != _|_ {(key): settings.install[key]}
			if settings.install.bySlug != _|_ {
				bySlug: {for slug in (fleet.SortedKeys & {of: settings.install.bySlug}).out let os = settings.install.bySlug[slug] {
					(slug): {for key in _osKeys if os[key] != _|_ {(key): os[key]}}
				}}
			}
			if settings.install.metadataURL != _|_ {metadataURL: settings.install.metadataURL}
			actions: {for name, pinned in _actions {(name): *settings.install.actions[name] | pinned}}
		})

		apiVersion: "tinkerbell.org/v1alpha1"
		kind:       "Template"
		metadata: {
			name:      "wrought-install.\(Metadata.name)"
			namespace: Metadata.namespace
			labels:    Metadata.labels
			// Any tool may prune it: a Workflow that has started holds its own copy.
			annotations: "action.timoni.sh/wait": "disabled"
		}

		// The values stand in one raw string, which only a backquote could end.
		spec: data: """
			{{- $install := fromJson `\(strings.Replace(json.Indent(values, "", "  "), "`", #"\u0060"#, -1))` }}
			\(_template)

			"""
	}]
}

_osKeys: ["image", "arm64Image", "rootPartition"]

// Tinkerbell tags its actions with their commit, and builds them for amd64 and arm64.
_actions: {
	shell: "docker.io/library/alpine:3.22.2"
	for name in ["image2disk", "qemuimg2disk", "oci2disk"] {
		(name): "quay.io/tinkerbell/actions/\(name):ae3e51dfb3c1dd54c143e6d2fe48c248ae86e78d"
	}
	waitdaemon: "ghcr.io/jacobweinstock/waitdaemon:0.4.3"
}
