package osconfig

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testtool"
)

// inFacts finds the MACs, addresses, destinations and routers.
var inFacts = regexp.MustCompile(`(52(?::\d\d){5})|(?:Address|Gateway)=([^/\s]+)|Destination=([1-9f][^/]+)`)

func TestCloudInitConvertsRandomMachines(t *testing.T) {
	cloudInit, generate := validator(t, "python3", "bin/cloud-init"), netplan(t)
	fleet := randomFleet(4, 3)
	for name, network := range fleet.Networks {
		// cloud-init warns of a domain without a name server, and of more than three servers.
		network.Nameservers = []schemas.IP{"192.0.2.53"}
		fleet.Networks[name] = network
	}
	for _, m := range rendered(t, fleet) {
		want := expected(m.Spec)
		for renderer, distro := range map[string]string{"netplan": "ubuntu", "eni": "debian", "sysconfig": "rhel", "network-manager": "rhel"} {
			t.Run(m.Name+"/"+renderer, func(t *testing.T) {
				root, file := t.TempDir(), testtool.WriteFile(t, "network.cfg", []byte(m.config))
				stderr := cloudInit(t, "devel", "net-convert", "-k", "yaml", "-p", file, "-D", distro, "-O", renderer, "-d", root)
				if strings.Contains(stderr, "WARNING") {
					t.Errorf("cloud-init warns: %s", stderr)
				}
				if renderer == "netplan" {
					must(0, os.Chmod(filepath.Join(root, "etc", "netplan", "50-cloud-init.yaml"), 0o600))
					if diff := cmp.Diff(want, generate(t, root)); diff != "" {
						t.Error(diff)
					}
					return
				}
				written := textUnder(root)
				for _, match := range inFacts.FindAllStringSubmatch(strings.Join(want, "\n"), -1) {
					if word := strings.Join(match[1:], ""); !regexp.MustCompile(`(?i)[\s=,"]` + regexp.QuoteMeta(word) + `[\s/,"]`).MatchString(written) {
						t.Errorf("%s is not in what cloud-init made of\n%s", word, m.config)
					}
				}
			})
		}
	}
}

func textUnder(root string) (text string) {
	must(0, filepath.WalkDir(root, func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			text += string(must(os.ReadFile(path)))
		}
		return err
	}))
	return text
}
