package fleet

import (
	"encoding/yaml"
	"strings"
)

// Timoni stores values in the cluster as they are, and the metadata service
// hands user data to whoever has the machine's address.
_checkUserData: {
	instance: _
	findings: [for key in ["userData", "vendorData"] if instance[key] != _|_ let text = instance[key] for finding in [
		for finding in (CheckPrivateKey & {in: text}).findings {finding},

		// len() lets a key repeat, as cloud-init does. CUE knows fewer tags and floats.
		if text =~ #"^#cloud-config\s"# if text !~ #"(?i)!!|\.(inf|nan)\b"# if len(yaml.UnmarshalStream(text)) == _|_ {
			code:    "invalid-cloud-config"
			message: "starts with #cloud-config and is not valid YAML, so cloud-init would ignore it; look for a tab, an open quote or a wrong indent"
		},
	] {finding, field: ["instance", key]}]
}

// CheckPrivateKey looks in a text. The caller gives its finding a field.
CheckPrivateKey: {
	in: string
	findings: [if len([for marker in _privateKeyMarkers if strings.Contains(in, marker) {marker}]) > 0 {
		code: "private-key", message: "holds a private key; have the machine fetch it instead"
	}]
}

_privateKeyMarkers: [
	"PRIVATE KEY-----",
	"PRIVATE KEY BLOCK-----",
	"PuTTY-User-Key-File-",
	"AGE-SECRET-KEY-1",
	// The first marker in base64, at each of its three alignments.
	"UFJJVkFURSBLRVktLS0t",
	"UklWQVRFIEtFWS0tLS0t",
	"SVZBVEUgS0VZLS0t",
]
