package docs

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/test/harness/testtool"
)

func getMachines(t *testing.T, format string) []byte {
	t.Helper()
	testtool.Slow(t)
	return []byte(testtool.Run(t, testtool.Built(t, "wrought"), "get", "machines", "-f", filepath.Join("testdata", "get.yaml"), "-o", format))
}

// fromTemplate prints the machines with a template of docs/get.md, and returns a file of that.
func fromTemplate(t *testing.T, title, wantEnd string) string {
	t.Helper()
	for _, block := range fence.FindAllStringSubmatch(pages(t)[filepath.Join(testtool.Root(), "docs", "get.md")], -1) {
		if block[2] == "title="+title {
			printed := getMachines(t, "go-template="+block[3])
			if !strings.HasSuffix(string(printed), wantEnd) {
				t.Errorf("got\n%swant it to end in\n%s", printed, wantEnd)
			}
			return testtool.WriteFile(t, "printed", printed)
		}
	}
	t.Fatalf("the page has no %s", title)
	return ""
}

func TestBINDLoadsTheZone(t *testing.T) {
	zone := fromTemplate(t, "zone.tmpl", "@ NS ns.example.com.\nno A 192.0.2.1\nweb A 192.0.2.2\nweb AAAA 2001:db8::2\n")
	t.Run("named-checkzone", func(t *testing.T) {
		// With -i local, it asks no server about other zones.
		testtool.Run(t, testtool.OnPath(t, "named-checkzone"), "-i", "local", "-k", "fail", "lab.example.com", zone)
	})
}

func TestDnsmasqReadsTheReservations(t *testing.T) {
	config := fromTemplate(t, "dhcp.tmpl", "get.\ndhcp-host=02:00:00:00:0b:01,198.51.100.1\ndhcp-host=02:00:00:00:02:00,192.0.2.2,web\n")
	t.Run("dnsmasq", func(t *testing.T) {
		testtool.Run(t, testtool.OnPath(t, "dnsmasq"), "--test", "--conf-file="+config)
	})
}

func TestAnsibleReadsTheInventory(t *testing.T) {
	ansible := testtool.OnPath(t, "ansible-inventory")
	t.Setenv("ANSIBLE_HOME", t.TempDir())
	t.Setenv("LC_ALL", "C.UTF-8")
	listed := testtool.Try(t, ansible, "--list", "-i", testtool.WriteFile(t, "inventory.yaml", getMachines(t, "ansible")))
	var inventory map[string]struct {
		Hosts    []string
		HostVars map[string]map[string]any
	}
	if err := json.Unmarshal([]byte(listed.Stdout), &inventory); err != nil || listed.Stderr != "" {
		t.Fatalf("%v\n%s", err, listed.Stderr)
	}

	for group, want := range map[string]string{
		"pool_gpu_large_v2": "two-links", "model_r650": "two-links", "site_ams_1": "two-links", "rack_ams_1_a1": "two-links",
		"out_of_service": "no", "ungrouped": "bare",
	} {
		if got := strings.Join(inventory[group].Hosts, " "); got != want {
			t.Errorf("%s has %q, want %q", group, got, want)
		}
	}
	want := map[string]any{
		"ansible_host": "192.0.2.1", "wrought_address": "192.0.2.1", "wrought_hostname": "no",
		"wrought_serial": "0123", "wrought_asset_tag": "=", "wrought_mac": "12:00:00:00:00:01",
		"wrought_bmc": "https://198.51.100.1", "wrought_bmc_mac": "02:00:00:00:0b:01",
		// That is how Ansible lists text that it will not expand.
		"wrought_out_of_service": map[string]any{"__ansible_unsafe": "{{ 6 * 7 }} fans"},
	}
	if diff := cmp.Diff(want, inventory["_meta"].HostVars["no"]); diff != "" {
		t.Error(diff)
	}
}
