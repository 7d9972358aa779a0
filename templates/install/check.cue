package install

import "list"

// The actions tell a compression by the very end of the URL.
_compressed: #"\.(gz|xz|bz2|bzip2|zst|zs)"#

// _checkURLs refuses an image that would fail only after the disk is erased.
_checkURLs: {
	install: _

	let systems = [
		{at: ["install"], given: install},
		if install.bySlug != _|_ for slug, system in install.bySlug {at: ["install", "bySlug", slug], given: system},
	]
	findings: [
		for system in systems for key in ["image", "arm64Image"] if system.given[key] != _|_
		let reasons = [
			if system.given[key] !~ "^(https?|oci)://" {"must start with http://, https:// or oci://"},
			for pattern, reason in _unwritable if system.given[key] =~ pattern {reason},
		]
		if len(reasons) > 0 {code: "invalid-address", path: list.Concat([system.at, [key]]), message: reasons[0]},

		if install.metadataURL != _|_ if install.metadataURL !~ "^https?://[^/?#]+/?$" {
			code: "invalid-address", path: ["install", "metadataURL"], message: "must be http:// or https:// and a host, with no path, such as http://10.0.0.2:7080"
		},
	]
}

_unwritable: {
	#"(?i)\.(iso|zip|7z|ova|tgz|tar(\#(_compressed))?)($|[?#])"#:      "is an archive or an ISO, and not a disk's image; give a qcow2 or a raw image"
	#"(?i)\.(qcow2|vmdk|vhdx?)\#(_compressed)($|[?#])|\.(lz4|lzma)$"#: "cannot be written as it is; serve it decompressed"
	#"\#(_compressed)[?#]"#:                                           "is compressed, so it must end in its suffix; serve it without a query"
	"^oci://.*\\.(qcow2|bz2|zst)$":                                    "cannot be written from a registry; push a raw image, whose tag may end in .gz or .xz"
}

// CheckModels refuses a disk's serial in a model. All of its machines but one would
// find no such disk, and fail their install. A WWN is a unique key already.
//
// In:  settings, from fleet.Settings.
// Out: findings.
CheckModels: {
	settings: _

	findings: [
		if settings.install != _|_ for name, model in settings.models if model.disks != _|_
		for disk, facts in model.disks if facts.serial != _|_ {
			code: "conflict", path: ["models", name, "disks", disk, "serial"]
			message: "names one disk, which an install would look for in every machine of this model; move it to the machine"
		},
	]
}
