package manifests

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Cluster reads a namespace's Hardware and Rufio Machines. It reads no Secret.
func Cluster(ctx context.Context, client *kube.Client, namespace string) (*inventory.Inventory, error) {
	hardware, err := client.List(ctx, tinkerbell.Hardware, namespace, "")
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("the cluster does not serve %s; is Tinkerbell installed?", tinkerbell.Hardware)
	}
	if err != nil {
		return nil, err
	}
	if len(hardware) == 0 {
		return nil, fmt.Errorf("the namespace %s has no %s%s", namespace, tinkerbell.Hardware, elsewhere(ctx, client))
	}
	// Tinkerbell runs without Rufio too.
	machines, err := client.List(ctx, tinkerbell.BMC, namespace, "")
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}

	inv := inventory.New()
	for _, listed := range slices.Concat(hardware, machines) {
		object := *listed
		if !bytes.Contains(bytes.ToLower(object.Spec), []byte(`"userdata"`)) {
			// They are as large as the object, and matter only for user data.
			object.ManagedFields = nil
		}
		text, err := json.Marshal(&object)
		if err != nil {
			return nil, err
		}
		roots, broken := parseAt(finding.Position{File: object.Ref().String()}, text)
		add(inv, roots, broken)
	}
	return inv, nil
}

// parseAt reads JSON that is in no file of its own, so all of it is at one position.
func parseAt(at finding.Position, text []byte) (roots []*document.Node, broken finding.List) {
	roots, broken = document.JSONStream(at.File, text)
	for _, root := range roots {
		root.MoveTo(at)
	}
	return roots, broken
}

// elsewhere names the namespaces that have Hardware, if the user may know.
func elsewhere(ctx context.Context, client *kube.Client) string {
	all, _ := client.List(ctx, tinkerbell.Hardware, "", "")
	namespaces := map[string]bool{}
	for _, object := range all {
		namespaces[object.Namespace] = true
	}
	if len(namespaces) == 0 {
		return ""
	}
	return "; pass -n with one of " + strings.Join(slices.Sorted(maps.Keys(namespaces)), ", ")
}
