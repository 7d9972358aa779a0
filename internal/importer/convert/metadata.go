package convert

import (
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/importer/tree"
	"wrought.dev/wrought/internal/machine"
)

var (
	ownLabel = regexp.MustCompile(`^(app\.kubernetes\.io/(name|version|managed-by|part-of)$|(instance\.timoni\.sh|wrought\.dev)/)`)
	// joinData marks user data that a Cluster API bootstrap provider wrote,
	// which stays on a machine after its release.
	joinData = []string{"/run/cluster-api/", "/run/kubeadm/", "kubeadm-bootstrap", "kubeadm-join-config"}
)

// metadata converts the labels and annotations, and leaves out all state.
func (c *converter) metadata(hardware source.Object) {
	labels, annotations := hardware.Get("metadata", "labels"), hardware.Get("metadata", "annotations")

	claimed := labels.Get(machine.ClaimNameLabel) != nil || annotations.Get(machine.ProvisionedAnnotation) != nil
	userData := c.spec.Get("userData").Text()
	if userData != "" && (claimed || slices.ContainsFunc(joinData, func(mark string) bool { return strings.Contains(userData, mark) })) {
		c.spec.Take("userData")
		c.Note("left out spec.userData that Cluster API wrote, which holds join secrets")
	}
	for _, path := range [][]string{{"metadata", "state"}, {"metadata", "instance", "state"}} {
		if c.spec.Take(path...).Bool() {
			c.Note("left out spec." + strings.Join(path, ".") + ", which is state")
		}
	}

	c.Model, c.Pool = labels.Take("wrought.dev/model").Text(), labels.Take("wrought.dev/pool").Text()
	c.PartOf = labels.Take("app.kubernetes.io/part-of").Text()
	c.attributes.Put(labels.Take("wrought.dev/site"), "location", "site")
	c.attributes.Put(labels.Take("wrought.dev/rack"), "location", "rack")
	if carried := annotations.Take("wrought.dev/spec"); carried != nil {
		if c.carried = source.Carried(carried); c.carried == nil {
			c.fault(carried, "metadata.annotations.wrought.dev/spec", "is not a spec as Wrought writes it, so what it carries is left out")
		}
	}
	if policy := annotations.Take("wrought.dev/netboot"); policy.Text() == "never" {
		c.instance.Put(policy, "netboot", "policy")
	} else if policy != nil {
		c.Note("left out the netboot policy always, which is yours to set again")
	}

	leaveOutState(hardware, c.Note)
	c.Put(labels.Filled(), "labels")
	c.Put(annotations.Filled(), "annotations")
}

// leaveOutState removes from an object's metadata what controllers and tools wrote.
func leaveOutState(object source.Object, note func(string)) {
	for _, path := range [][]string{{"status"}, {"metadata", "finalizers"}, {"metadata", "ownerReferences"}} {
		if object.Get(path...).Bool() {
			note("left out " + strings.Join(path, ".") + ", which controllers write")
		}
	}
	labels, annotations := object.Get("metadata", "labels"), object.Get("metadata", "annotations")
	for _, label := range slices.Clone(labels.All()) {
		switch {
		case label.Key == machine.ClaimNameLabel || label.Key == machine.ClaimNamespaceLabel:
			note("left out the label " + labels.Take(label.Key).Key + ", which is state")
		case ownLabel.MatchString(label.Key):
			note("left out the label " + labels.Take(label.Key).Key + ", which Wrought sets")
		}
	}
	for _, key := range []string{machine.ProvisionedAnnotation, "tinkerbell.org/agent-attributes", "kubectl.kubernetes.io/last-applied-configuration"} {
		if annotations.Take(key) != nil {
			note("left out the annotation " + key + ", which is state")
		}
	}
	annotations.TakeIf("disabled", "action.timoni.sh/prune")
	annotations.TakeIf("disabled", "action.timoni.sh/wait")
}

// differing returns the fields of own that shared lacks or has otherwise.
func differing(own, shared *tree.Node) *tree.Node {
	for _, field := range shared.All() {
		own.TakeIf(field.Value, field.Key)
	}
	return own.Filled()
}
