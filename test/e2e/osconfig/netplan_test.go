package osconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/test/harness/testtool"
)

// validator prepares a program of Debian's netplan.io or cloud-init, which must
// succeed.
func validator(t *testing.T, program ...string) func(t *testing.T, args ...string) (stderr string) {
	root := testtool.Validators(t)
	usr := filepath.Join(root, "usr")
	libraries, _ := filepath.Glob(filepath.Join(root, "lib", "*-linux-*"))
	more, _ := filepath.Glob(filepath.Join(usr, "lib", "*-linux-*"))
	command := []string{
		"PATH=" + filepath.Join(usr, "bin") + ":/usr/bin:/bin",
		"LD_LIBRARY_PATH=" + strings.Join(append(libraries, more...), ":"),
		"PYTHONPATH=" + filepath.Join(usr, "lib", "python3", "dist-packages"),
	}
	command = slices.Concat(command, program[:len(program)-1], []string{filepath.Join(usr, program[len(program)-1])})
	return func(t *testing.T, args ...string) string {
		t.Helper()
		result := testtool.Try(t, "env", slices.Concat(command, args)...)
		if result.Status != 0 {
			t.Fatalf("exit status %d: %s", result.Status, result.Stderr)
		}
		return result.Stderr
	}
}

// netplan returns a function that has the real generator read the config under a root.
func netplan(t *testing.T) func(t *testing.T, root string) facts {
	generate := validator(t, "libexec/netplan/generate")
	return func(t *testing.T, root string) facts {
		// A name that is too long, or two default routes, are only warnings.
		if stderr := generate(t, "--root-dir", root); stderr != "" {
			t.Errorf("netplan warns: %s", stderr)
		}
		return networkdFacts(t, filepath.Join(root, "run", "systemd", "network"))
	}
}

func TestNetplanSetsUpRandomMachines(t *testing.T) {
	generate := netplan(t)
	for seed := range uint64(3) {
		for _, m := range rendered(t, randomFleet(seed, 20)) {
			t.Run(fmt.Sprintf("seed=%d/%s", seed, m.Name), func(t *testing.T) {
				root := t.TempDir()
				dir := filepath.Join(root, "etc", "netplan")
				must(0, os.MkdirAll(dir, 0o700))
				must(0, os.WriteFile(filepath.Join(dir, "wrought.yaml"), []byte(m.config), 0o600))
				if diff := cmp.Diff(expected(m.Spec), generate(t, root)); diff != "" {
					t.Errorf("%s\n%s", diff, m.config)
				}
			})
		}
	}
}

// unit is the text of the files that netplan writes for one device.
type unit string

func (u unit) values(key string) (values []string) {
	for _, match := range regexp.MustCompile(`(?m)^`+key+`=(.*)$`).FindAllStringSubmatch(string(u), -1) {
		values = append(values, strings.Fields(match[1])...)
	}
	return values
}

func networkdFacts(t *testing.T, dir string) (got facts) {
	units := map[string]unit{}
	for _, file := range must(os.ReadDir(dir)) {
		name := strings.TrimPrefix(strings.TrimSuffix(file.Name(), filepath.Ext(file.Name())), "10-netplan-")
		units[name] += unit(must(os.ReadFile(filepath.Join(dir, file.Name())))) + "\n"
		if len(name) > 15 {
			t.Errorf("the name %s is too long for Linux", name)
		}
	}

	leaders := map[string][]string{}
	for name, u := range units {
		if u.values("Bond") != nil {
			if u.values("Address") != nil {
				t.Errorf("the member %s has an address", name)
			}
			continue
		}
		device := deviceOf(units, name)
		for _, key := range []string{"Address", "DNS", "Domains", "MTUBytes", "DHCP", "Mode", "MIIMonitorSec", "LACPTransmitRate", "TransmitHashPolicy"} {
			for _, value := range u.values(key) {
				got.add(device, "%s=%s", key, value)
			}
		}
		for _, route := range regexp.MustCompile(`\[Route\]\n((?:.+\n)+)`).FindAllStringSubmatch(string(u), -1) {
			got.add(device, "%s", strings.Join(strings.Fields(route[1]), " "))
		}
		for _, asks := range u.values("DHCP") {
			for _, family := range strings.Fields(strings.Replace(asks, "yes", "ipv4 ipv6", 1)) {
				leaders[family] = append(leaders[family], u.values("RouteMetric")[0]+" "+device)
			}
		}
	}
	for family, everywhere := range map[string]string{"ipv4": "=0.0.0.0/0", "ipv6": "=::/0"} {
		if leaders[family] != nil && !strings.Contains(strings.Join(got, "\n"), everywhere) {
			_, device, _ := strings.Cut(slices.Min(leaders[family]), " ")
			got.add(device, "leads DHCP for %s", family)
		}
	}
	return got.sorted()
}

// deviceOf says what a device is made of.
func deviceOf(units map[string]unit, name string) string {
	macOf := func(u unit) string { return u.values("(?:Permanent)?MACAddress")[0] }
	var members []string
	for other, u := range units {
		if slices.Contains(u.values("VLAN"), name) {
			return deviceOf(units, other) + " vlan " + units[name].values("Id")[0]
		}
		if slices.Contains(u.values("Bond"), name) {
			members = append(members, macOf(u))
		}
	}
	if members != nil {
		return fmt.Sprint("bond ", slices.Sorted(slices.Values(members)))
	}
	return "port " + macOf(units[name])
}
