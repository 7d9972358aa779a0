// Package manifests checks the Hardware in a stream of Kubernetes manifests:
//
//	cue vet -c -d Manifest ./templates/manifests objects.yaml
package manifests

import "wrought.dev/wrought/gen/cue/wrought.dev/v1beta1"

// Manifest lets other APIs' objects pass, and the empty document that ends a build.
Manifest: Document={
	_
	if Document.apiVersion != _|_ if Document.apiVersion =~ "^wrought" {v1beta1.#Hardware}
}
