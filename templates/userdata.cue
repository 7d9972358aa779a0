package templates

import (
	"encoding/yaml"
	"strings"
)

Fleet: _machine: {
	own: _
	if own.instance.userData != _|_ || own.instance.vendorData != _|_ {
		faults: (_userDataFaults & {instance: own.instance}).faults
	}
}

// Timoni stores values in the cluster as they are, and the metadata service
// hands user data to whoever has the machine's address.
_userDataFaults: {
	instance: _
	faults: {
		for field in ["userData", "vendorData"] if instance[field] != _|_
		for marker in _privateKeyMarkers if strings.Contains(instance[field], marker) {
			"instance.\(field)": "holds a private key; have the machine fetch it instead": {code: "private-key", path: ["instance", field]}
		}

		// len() lets a key repeat, as cloud-init does. CUE knows fewer tags and floats.
		for field in ["userData", "vendorData"] if instance[field] != _|_
		if instance[field] =~ #"^#cloud-config\s"# if instance[field] !~ #"(?i)!!|\.(inf|nan)\b"#
		if len(yaml.UnmarshalStream(instance[field])) == _|_ {
			"instance.\(field)": "starts with #cloud-config and is not valid YAML, so cloud-init would ignore it; look for a tab, an open quote or a wrong indent": {code: "invalid-cloud-config", path: ["instance", field]}
		}
	}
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
