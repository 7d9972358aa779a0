package install

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/test/harness/testmachine"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// providerData has the shape of what Cluster API makes for a node.
const providerData = `## template: jinja
#cloud-config
write_files: [{path: /run/kubeadm.yaml, content: "name: {{ ds.meta_data.local_hostname }}"}]
runcmd: [kubeadm join]
timezone: UTC
users: [{name: capi, ssh_authorized_keys: [ssh-ed25519 CAPI]}]
ssh_authorized_keys: [ssh-ed25519 USERDATA]
`

// serveMetadata plays Tinkerbell's metadata service, and returns the value that names it.
func serveMetadata(t *testing.T, id, userData string) string {
	testtool.OnPath(t, "wget")
	pages := http.NewServeMux()
	for path, text := range map[string]string{"meta-data/instance-id": id, "user-data": userData} {
		pages.HandleFunc("/2009-04-04/"+path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) })
	}
	server := httptest.NewServer(pages)
	t.Cleanup(server.Close)
	return "metadataURL: " + server.URL + "/"
}

// installed returns a machine whose /etc is that of its new OS.
func installed(t *testing.T, b built) *testmachine.Machine {
	t.Helper()
	m := testmachine.New(t)
	m.AddDisk("sda", nil)
	m.AddPartition("sda", "sda1", 1, "etc/cloud/cloud.cfg")
	actions := b.actions(t)
	for _, name := range []string{"find-disk", "prepare-first-boot", "write-first-boot"} {
		actions[name].run(t, m, 0, "")
	}
	m.Link("etc", "sda1/etc")
	return m
}

func TestTextReachesTheDiskAsItIs(t *testing.T) {
	text := "\t " + awkward + "\r\nEND\n---\n\n"
	b := build(t, fleet(anImage+serveMetadata(t, bootMAC, "secret"+text), aDisk, anAddress+"userData: given, vendorData: "+quoted(text)))
	m := installed(t, b)
	Equal(t, "the user data", m.Read("etc/cloud/wrought/user-data"), "secret"+text)
	Equal(t, "the vendor data", m.Read("etc/cloud/wrought/vendor-data.given"), text)
	Equal(t, "the network config", m.Read("etc/cloud/cloud.cfg.d/99_wrought_network.cfg"), b.networkConfig())

	seed, err := os.Stat(filepath.Join(m.Root, "etc/cloud/wrought"))
	if err != nil {
		t.Fatal(err)
	}
	Equal(t, "who may read the user data", seed.Mode().Perm(), 0o700)
}

func TestAnotherMachinesUserDataIsNotTaken(t *testing.T) {
	install := anImage + serveMetadata(t, "a gateway", "secret")
	build(t, fleet(install, aDisk, "userData: given")).actions(t)["prepare-first-boot"].run(t, testmachine.New(t), 1, "does not answer for "+bootMAC)
	Equal(t, "the user data of a machine that has none", installed(t, build(t, fleet(install, aDisk, ""))).Read("etc/cloud/wrought/user-data"), "")
}

// booted is what testdata/boot.py says that cloud-init would do.
type booted struct {
	ID, Hostname   string
	Users, Keys    []string
	Scripts, Files []string
	Runcmd         []string
	Timezone       string
	Network        map[string]any
}

func python(t *testing.T, usr string, args ...string) string {
	t.Helper()
	command := []string{"PATH=" + usr + "/bin:/usr/bin:/bin", "PYTHONPATH=" + usr + "/lib/python3/dist-packages", "python3"}
	return testtool.Run(t, "env", append(command, args...)...)
}

func boot(t *testing.T, usr string, m *testmachine.Machine) (got booted) {
	t.Helper()
	said := python(t, usr, "testdata/boot.py", m.Root)
	if err := json.Unmarshal([]byte(said), &got); err != nil {
		t.Fatal(err, said)
	}
	return got
}

func TestCloudInitKeepsAllBesideTheProvidersUserData(t *testing.T) {
	usr := testtool.Validators(t, "usr")
	const vendorData = "#cloud-config\nruncmd: [tune]\nwrite_files: [{path: /etc/motd, content: hello}]\ntimezone: Europe/Paris\nusers: [{name: ops}]\n"
	key := "ssh-ed25519 GIT " + awkward
	b := build(t, fleet(anImage+serveMetadata(t, bootMAC, providerData), aDisk,
		anAddress+fmt.Sprintf(`hostname: "0123", sshKeys: [%s], vendorData: %s`, quoted(key), quoted(vendorData))))
	var config struct{ Network map[string]any }
	if err := yaml.Unmarshal([]byte(b.networkConfig()), &config); err != nil {
		t.Fatal(err)
	}
	m := installed(t, b)
	Equal(t, "the first boot", boot(t, usr, m), booted{
		ID: bootMAC, Hostname: "0123", Users: []string{"capi", "debian", "ops"}, Keys: []string{key, "ssh-ed25519 USERDATA"},
		Runcmd: []string{"tune", "kubeadm join"}, Files: []string{"hello", "name: 0123"}, Timezone: "UTC", Network: config.Network,
	})

	python(t, usr, usr+"/bin/cloud-init", "schema", "--config-file", filepath.Join(m.Root, "var/lib/cloud/instance/vendor-cloud-config.txt"))
}

func TestCloudInitBootsWithNoServer(t *testing.T) {
	usr := testtool.Validators(t, "usr")
	const script = "#!/bin/sh\necho hello\n"
	for instance, scripts := range map[string][]string{"": nil, "vendorData: " + quoted(script): {script}} {
		m := installed(t, build(t, fleet(anImage, aDisk, instance)))
		Equal(t, "the first boot", boot(t, usr, m), booted{ID: bootMAC, Hostname: "n1", Users: []string{"debian"}, Scripts: scripts})
	}
}
