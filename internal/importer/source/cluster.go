package source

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
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Cluster reads a namespace's Hardware and Rufio Machines. It reads no Secret.
func Cluster(ctx context.Context, client *kube.Client, namespace string) (*Inventory, error) {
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

	inv := &Inventory{}
	for _, listed := range slices.Concat(hardware, machines) {
		object := *listed
		if !bytes.Contains(bytes.ToLower(object.Spec), []byte(`"userdata"`)) {
			// They are as large as the object, and matter only for user data.
			object.ManagedFields = nil
		}
		text, err := json.Marshal(object)
		if err != nil {
			return nil, err
		}
		roots, _ := parseJSON(text)
		w := newWalker(inv, "", 0, len(text))
		w.whole = &finding.Position{File: object.Ref().String()}
		w.objects(roots[0], "", "", 0)
	}
	return inv, nil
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
