package importer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testfleet"
)

const everyField = "testdata/every-field.yaml"

func TestEveryFieldComesBack(t *testing.T) {
	requireRoundTrip(t, readFile(t, everyField))
}

func TestReportedFilesComeBack(t *testing.T) {
	requireRoundTrip(t, readFile(t, "testdata/ips-flag.yaml"))
	for _, host := range []string{"https://198.51.100.7", "http://198.51.100.7", "https://[2001:db8::7]", "[2001:db8::7]"} {
		requireRoundTrip(t, bytes.ReplaceAll(readFile(t, "testdata/bmc-url.yaml"), []byte("https://198.51.100.7"), []byte(host)))
	}
}

// together are the fields that are valid only as a whole.
var together = []string{"ip", "bmcRef", "rpi", "homeassistant", "rpc", "classless_static_routes", "storage"}

// thinned copies data, less a random part of its optional fields.
func thinned(random *rand.Rand, key string, data any) any {
	switch data := data.(type) {
	case object:
		if slices.Contains(together, key) {
			return data
		}
		kept := object{}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			needed := slices.Contains([]string{"interfaces", "dhcp", "mac", "device", "address", "connection", "host", "bmcRef"}, key)
			if (needed || random.IntN(4) > 0) && key != "tftp_server_name" && key != "boot_file_name" {
				kept[key] = thinned(random, key, data[key])
			}
		}
		return kept
	case []any:
		kept := make([]any, len(data))
		for i, item := range data {
			kept[i] = thinned(random, key, item)
		}
		return kept
	}
	return data
}

// randomFleet returns machines that each have a random part of every field.
func randomFleet(t *testing.T, random *rand.Rand, size int) [][]byte {
	full := string(readFile(t, everyField))
	var documents [][]byte
	for i := range size {
		own := strings.NewReplacer(
			"full", fmt.Sprint("node", i), "bmc.example", fmt.Sprint("bmc", i, ".example"),
			"02:00:00:", fmt.Sprintf("02:00:%02x:", i), "10.0.0.9", fmt.Sprint("10.0.0.", 130+i), "192.0.2.9", fmt.Sprint("192.0.2.", 130+i),
			"::9", fmt.Sprint("::", 100+i), "6f1c2b1e", fmt.Sprintf("%08x", i),
			"type: cp", "type: "+[]string{"cp", "worker"}[random.IntN(2)], "lease_time: 600", fmt.Sprint("lease_time: ", 86400>>random.IntN(2)),
		).Replace(full)
		objects := decoded(t, []byte(own))
		for _, name := range slices.Sorted(maps.Keys(objects)) {
			o := objects[name]
			o["spec"] = thinned(random, "spec", o["spec"])
			documents = append(documents, must(yaml.Marshal(o))(t))
		}
	}
	return documents
}

func TestRandomFleetsComeBackInAnyOrder(t *testing.T) {
	seeds := uint64(40)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			documents := randomFleet(t, random, 1+random.IntN(8))
			stream := bytes.Join(documents, []byte("---\n"))
			requireRoundTrip(t, stream)
			requireHarmless(t, stream)

			want, _ := imported(t, stream, false)
			random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
			got, _ := imported(t, bytes.Join(documents, []byte("---\n")), false)
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("the order of the documents changed the values:\n%s", diff)
			}
		})
	}
}

func TestLongListsKeepTheirOrder(t *testing.T) {
	text := "apiVersion: tinkerbell.org/v1alpha1\nkind: Hardware\nmetadata: {name: wide}\nspec:\n  interfaces:\n"
	for i := range 12 {
		text += fmt.Sprintf("  - dhcp: {mac: \"02:00:00:00:00:%02x\"}\n", 99-i)
	}
	text += "  disks:\n"
	for i := range 24 {
		text += fmt.Sprintf("  - device: /dev/sd%c\n", 'z'-i)
	}
	requireRoundTrip(t, []byte(text))
}

func TestTextStaysText(t *testing.T) {
	texts := []string{
		"0123", "24.10", "1e3", "0x1f", "1_000", "12:30:45", "2024-01-02", "yes", "No", "ON", "y", "null", "~", "true", ".inf", "<<", "=",
		"=SUM(A1)", "a: b", "a #b", "- a", "{a}", "[a", "*a", "&a", "!a", "%a", "@a", "`a", "'", `"`, `\(a)`, `\`, "a,b", " a", "a ", "",
		"a\n", "a\n\n", "\na", " a\nb", "a\n b\n", "a\n \nb", "a \nb", "a\n\tb", "a\r\nb", "a\n---\nb", "a\n...\n", "é😀", "\u00a0", "\u2028", "\x1b[0m",
		strings.Repeat("long words ", 40),
	}
	annotations := object{}
	for i, text := range texts {
		annotations[fmt.Sprint("example.com/text", i)] = text
	}
	if testing.Short() {
		// Each round has all the texts, as annotations.
		texts = texts[:1]
	}
	for _, text := range texts {
		hardware := object{
			"apiVersion": "tinkerbell.org/v1alpha1", "kind": "Hardware",
			"metadata": object{"name": "0123", "annotations": annotations, "labels": object{"no": "010", "1.10": "true"}},
			"spec":     object{"agentID": "1e3", "userData": text},
		}
		requireRoundTrip(t, must(json.Marshal(hardware))(t))
	}
}

// What v1alpha1 cannot hold comes back from the annotation that carries it.
func TestWroughtsOwnObjectsComeBackWhole(t *testing.T) {
	rich := testfleet.Varied(6)
	for name, network := range rich.Networks {
		if network.Gateway != "" {
			network.Routes, network.VLAN, network.LeaseSeconds = []schemas.Route{{To: "172.16.0.0/12", Via: network.Gateway}}, 7, 600
			rich.Networks[name] = network
		}
	}
	first := rich.Machines[testfleet.Name(0)]
	first.Instance.SSHKeys = []schemas.SSHKey{"ssh-ed25519 AAAA operator"}
	first.Instance.Tinkerbell = &schemas.Tinkerbell{ConsoleLogins: new(true)}
	first.Instance.Netboot = &schemas.Netboot{Policy: "never"}
	first.Instance.Interfaces["eth3"] = schemas.LinkValues{LinkSettings: schemas.LinkSettings{MTU: 9000, DHCP: new(false)}}
	rich.Machines[testfleet.Name(1)].Attributes.BMC.SystemName = "one"
	rich.Machines[testfleet.Name(2)].Instance.Netboot = &schemas.Netboot{Policy: "always"}
	rich.Machines[testfleet.Name(3)].Instance.Tinkerbell = &schemas.Tinkerbell{AskByMAC: new(true)}
	first.Attributes.BMC.Port, first.Attributes.BMC.InsecureTLS = 6230, new(false)

	for name, fleet := range map[string]schemas.Values{"plain": testfleet.Plain(3), "rich": rich} {
		t.Run(name, func(t *testing.T) {
			fleet.Output = "tinkerbell"
			want := built(t, must(testfleet.Encode(fleet, "yaml"))(t), "metal")
			values, result := imported(t, want, false)
			if len(result.Findings) > 0 {
				t.Fatal(result.Findings)
			}
			if diff := cmp.Diff(string(want), string(built(t, values, "metal"))); diff != "" {
				t.Errorf("%s\nfrom\n%s", diff, values)
			}
			if got := bytes.Count(values, []byte("dhcp: false")); got != strings.Count(name, "rich") {
				t.Errorf("%d links have dhcp: false in\n%s", got, values)
			}
			if bytes.Contains(values, []byte("dhcp: {")) || bytes.Contains(values, []byte("ips:")) {
				t.Errorf("what has a home was passed through:\n%s", values)
			}
		})
	}
}

func TestAnEditByHandWinsOverWhatIsCarried(t *testing.T) {
	fleet := testfleet.Varied(1)
	fleet.Output = "tinkerbell"
	objects := built(t, must(testfleet.Encode(fleet, "yaml"))(t), "metal")
	for old, edit := range map[string]string{
		"address: 10.16.0.10\n": "address: 10.16.0.99\n", "- 10.0.0.53\n": "- 10.0.0.99\n",
		"\"02:00:03:00:00:00\"\n": "\"02:00:99:00:00:00\"\n", "device: /dev/nvme0n1\n": "device: /dev/sdq\n",
	} {
		edited := bytes.ReplaceAll(objects, []byte(old), []byte(edit))
		if bytes.Equal(edited, objects) {
			t.Fatalf("%q is not in\n%s", old, objects)
		}
		values, result := imported(t, edited, false)
		const name = "Hardware r0000-n00"
		if missing := lost("spec", decoded(t, edited)[name]["spec"], decoded(t, built(t, values, "metal"))[name]["spec"]); missing != nil || result.Findings != nil {
			t.Errorf("after %q: %v %v", edit, missing, result.Findings)
		}
	}
}
