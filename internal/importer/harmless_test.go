package importer_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

var declared = module.Declared[struct{ Harmless struct{ FilledIn string } }]("./templates/tinkerbell/rules")

// unavoidable are the additions that the docs list beside the harmless ones.
var unavoidable = regexp.MustCompile(`\.disableDhcp$|^spec\.connection\.authSecretRef\.name$`)

// added lists the fields of got that want lacks, unless they are false.
func added(path string, want, got any) (paths []string) {
	switch got := got.(type) {
	case object:
		want, _ := want.(object)
		for key, value := range got {
			paths = append(paths, added(path+"."+key, want[key], value)...)
		}
	case []any:
		want, _ := want.([]any)
		for i, item := range got {
			paths = append(paths, added(fmt.Sprintf("%s[%d]", path, i), append(want, make([]any, len(got))...)[i], item)...)
		}
	default:
		if want == nil && (got != false || strings.HasSuffix(path, ".uefi")) {
			return []string{path}
		}
	}
	return paths
}

// requireHarmless fails if applying an import would add a guarded field.
func requireHarmless(t *testing.T, originals []byte) {
	t.Helper()
	text, _ := imported(t, originals, false)
	got, filledIn := decoded(t, built(t, text, "metal")), regexp.MustCompile(declared().Harmless.FilledIn)
	for name, want := range decoded(t, originals) {
		for _, path := range added("spec", want["spec"], got[name]["spec"]) {
			if !filledIn.MatchString(path) && !unavoidable.MatchString(path) {
				t.Errorf("%s gains %s", name, path)
			}
		}
	}
}

func hardwareWith(metadata, spec string) []byte {
	return fmt.Appendf(nil, "apiVersion: tinkerbell.org/v1alpha1\nkind: Hardware\nmetadata: {name: a, %s}\nspec: {%s}\n", metadata, spec)
}

const (
	onePort  = `interfaces: [{dhcp: {mac: "02:00:00:00:00:0a"}}]`
	twoPorts = `interfaces: [{dhcp: {mac: "02:00:00:00:00:0a"}}, {dhcp: {mac: "02:00:00:00:00:0b"}}]`
)

func TestTheInstallerKeepsItsName(t *testing.T) {
	const mac = "02:00:00:00:00:0a"
	for name, c := range map[string]struct{ spec, agentID, id, fault string }{
		"one port":             {spec: onePort, agentID: mac, id: mac},
		"two ports":            {spec: twoPorts, id: mac},
		"another id":           {spec: onePort + ", metadata: {instance: {id: x}}", id: "x"},
		"only an agentID":      {spec: twoPorts + ", agentID: x", agentID: "x", id: "x"},
		"twelve digits":        {spec: onePort + ", agentID: 02000000000A", agentID: "02000000000A", id: "02000000000A"},
		"an agentID apart":     {spec: onePort + ", agentID: x, metadata: {instance: {id: z}}", fault: "differs from instance.id"},
		"an agentID, respelt?": {spec: onePort + `, agentID: "02:00:00:00:00:0A"`, fault: "would become " + mac},
	} {
		t.Run(name, func(t *testing.T) {
			text, result := imported(t, hardwareWith("", c.spec), false)
			if c.fault != "" || result.Findings != nil {
				if len(result.Findings) != 1 || c.fault == "" || !strings.Contains(result.Findings[0].Message, c.fault) {
					t.Fatalf("got %v, want %q", result.Findings, c.fault)
				}
				return
			}
			got := decoded(t, built(t, text, "metal"))["Hardware a"]
			agentID, id := values.Get[string](got, "spec", "agentID"), values.Get[string](got, "spec", "metadata", "instance", "id")
			if agentID != c.agentID || id != c.id {
				t.Errorf("got the agentID %q and the id %q from\n%s", agentID, id, text)
			}
		})
	}
}

func TestAPortKeepsItsLease(t *testing.T) {
	old := readFile(t, "testdata/tagged-lease-boot.yaml")
	text, result := imported(t, old, false)
	again := built(t, text, "metal")
	if missing := lost("spec", decoded(t, old)["Hardware boot"]["spec"], decoded(t, again)["Hardware boot"]["spec"]); missing != nil || result.Findings != nil {
		t.Errorf("%v %v from\n%s", missing, result.Findings, text)
	}
	if text, _ := imported(t, again, false); !bytes.Equal(built(t, text, "metal"), again) {
		t.Errorf("bootNetwork did not come back in\n%s", text)
	}

	untagged := built(t, bytes.Replace(text, []byte("bootNetwork: public"), nil, 1), "metal")
	if text, _ := imported(t, untagged, false); bytes.Equal(untagged, again) || !bytes.Equal(built(t, text, "metal"), untagged) {
		t.Errorf("the usual lease did not come back in\n%s", text)
	}

	_, result = imported(t, readFile(t, "testdata/tagged-lease-second.yaml"), false)
	if want := "eth1 is leased its address in the network storage, and would get that in backup"; len(result.Findings) != 1 || !strings.Contains(result.Findings.Error(), want) {
		t.Errorf("got %v, want %q", result.Findings, want)
	}
}
