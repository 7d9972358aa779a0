package manifest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v2"

	"wrought.dev/wrought/internal/fleet/module"
)

func objectWith(keys ...string) module.Object {
	fields := module.Object{}
	for _, key := range keys {
		fields[key] = key
	}
	return module.Object{"items": []any{fields, nil, []any{}, module.Object{}}}
}

func asYAML(t *testing.T, object module.Object) string {
	t.Helper()
	text, err := Formats["yaml"].Encode(object)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestKeysWithoutOneOrderArePrintedAlikeOnEveryRun(t *testing.T) {
	for _, object := range []module.Object{objectWith("enp1s0", "enp2s0", "enp10s0"), objectWith("10", "1e3", "2")} {
		first := asYAML(t, object)
		for range 100 {
			if diff := cmp.Diff(first, asYAML(t, object)); diff != "" {
				t.Fatal(diff)
			}
		}
	}
}

func TestOtherKeysAreInTheOrderThatTimoniPrints(t *testing.T) {
	object := objectWith("", "enp1s0", "enp2s0", "eth", "eth2", "eth10", "eth02", "ethX", "eth_a", "eth-a", "Z", "~", "é", "9", "10", "a\nb")
	want, err := yaml.Marshal(object)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), asYAML(t, object)); diff != "" {
		t.Error(diff)
	}
}
