package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"text/template"

	sprig "github.com/go-task/slim-sprig/v3"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/test/harness/testmachine"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

// awkward is text that means something to each language on the way to a machine.
const awkward = "\"'`$(reboot) ${x} \\n %s {{ .x }} <&> #: é\u0085\u2028\u007f😀"

const bootMAC = "02:00:00:00:00:01"

// quoted is a text in YAML.
func quoted(text string) string { return fmt.Sprintf("%+q", text) }

// fleet has the machine n1, with these fields in its install, attributes and instance.
func fleet(install, attributes, instance string) string {
	return fmt.Sprintf(`
values:
  output: tinkerbell
  install: {%s}
  networks: {nodes: {cidr: 10.0.0.0/24, gateway: 10.0.0.1}}
  machines:
    n1:
      attributes: {interfaces: {eth0: {mac: %q}}, %s}
      instance: {%s}
`, install, bootMAC, attributes, instance)
}

const (
	anImage   = "image: http://example.com/os.img, "
	aDisk     = "disks: {os: {device: /dev/sda}}, "
	anAddress = "interfaces: {eth0: {addresses: {nodes: 10.0.0.11}}}, "
)

var program struct {
	sync.Once
	path string
}

func wrought(t *testing.T, values string, args ...string) testtool.Result {
	t.Helper()
	program.Do(func() { program.path = testtool.Built(t, "wrought") })
	return testtool.Try(t, program.path, append(args, "-f", testtool.WriteFile(t, "fleet.yaml", []byte(values)))...)
}

// built is a fleet's Template, and the Hardware of one machine.
type built struct {
	template string
	hardware map[string]any
}

// buildAll returns the machines in the order of their names.
func buildAll(t *testing.T, values string) (machines []built) {
	t.Helper()
	testtool.Slow(t)
	result := wrought(t, values, "build", "dc1")
	if result.Status != 0 {
		t.Fatal(result.Stderr)
	}
	var template string
	for document := range strings.SplitSeq(result.Stdout, "\n---\n") {
		var object map[string]any
		if err := yaml.Unmarshal([]byte(document+"\n"), &object); err != nil {
			t.Fatal(err)
		}
		switch object["kind"] {
		case "Template":
			template = object["spec"].(map[string]any)["data"].(string)
		case "Hardware":
			machines = append(machines, built{template, object})
		}
	}
	return machines
}

func build(t *testing.T, values string) built {
	t.Helper()
	return buildAll(t, values)[0]
}

func (b built) networkConfig() string {
	return b.hardware["metadata"].(map[string]any)["annotations"].(map[string]any)["wrought.dev/network-config"].(string)
}

type action struct {
	Name, Image string
	Command     []string
	Environment map[string]string
}

type task struct {
	Worker  string
	Actions []action
}

// render evaluates the Template as Tinkerbell does.
func (b built) render() (task, error) {
	functions := sprig.HermeticTxtFuncMap()
	functions["formatPartition"] = func(disk string, number int) string { return fmt.Sprint(disk, number) }
	parsed, err := template.New("").Option("missingkey=error").Funcs(functions).Parse(b.template)
	var text bytes.Buffer
	if err == nil {
		err = parsed.Execute(&text, map[string]any{"hardware": b.hardware, "Hardware": map[string]any{"Disks": []string{"/dev/sda"}}})
	}
	var workflow struct{ Tasks []task }
	if err == nil {
		err = yaml.Unmarshal(text.Bytes(), &workflow)
	}
	if err != nil {
		return task{}, err
	}
	return workflow.Tasks[0], nil
}

// actions are the Workflow's, by name.
func (b built) actions(t *testing.T) map[string]action {
	t.Helper()
	task, err := b.render()
	if err != nil {
		t.Fatal(err)
	}
	actions := map[string]action{}
	for _, a := range task.Actions {
		actions[a.Name] = a
	}
	return actions
}

// run runs an action that must end with a status, and say a text.
func (a action) run(t *testing.T, m *testmachine.Machine, status int, text string) {
	t.Helper()
	var environment []string
	for key, value := range a.Environment {
		environment = append(environment, key+"="+value)
	}
	if result := m.Run(a.Command, environment); result.Status != status || !strings.Contains(result.Stdout+result.Stderr, text) {
		t.Fatalf("%s: want status %d and %q, got %+v", a.Name, status, text, result)
	}
}

func TestEachImageGetsItsWriter(t *testing.T) {
	const install = `image: "https://example.com/any.img", arm64Image: "https://example.com/arm.raw.xz", actions: {oci2disk: "mirror:5000/oci2disk:v1"},
      bySlug: {node: {image: "oci://example.com/node:v1.34.gz"}, odd: {image: "http://example.com/` + "`}}{{'$x" + `.qcow2?a=b&c"}}`
	type writing struct{ Writer, URL, Compressed string }
	for _, c := range []struct {
		attributes, instance string
		want                 writing
	}{
		{"", "", writing{"/qemuimg2disk:", "https://example.com/any.img", ""}},
		{"arch: aarch64", "os: {distro: ubuntu}", writing{"/image2disk:", "https://example.com/arm.raw.xz", "true"}},
		{"arch: x86_64", "os: {slug: node}", writing{"mirror:5000/oci2disk:v1", "example.com/node:v1.34.gz", "true"}},
		{"arch: aarch64", "os: {slug: odd}", writing{"/qemuimg2disk:", "http://example.com/`}}{{'$x.qcow2?a=b&c", ""}},
	} {
		write := build(t, fleet(install, aDisk+c.attributes, c.instance)).actions(t)["write-image"]
		got := writing{regexp.MustCompile(c.want.Writer).FindString(write.Image), write.Environment["IMG_URL"], write.Environment["COMPRESSED"]}
		Equal(t, "the writing by "+write.Image, got, c.want)
	}
}

func TestTheWorkerIsWhatTheInstallerAsksAs(t *testing.T) {
	for instance, want := range map[string]string{"id: rack1/7": "rack1/7", "id: rack1/7, tinkerbell: {askByMAC: true}": bootMAC} {
		task, err := build(t, fleet(anImage, aDisk, instance)).render()
		if err != nil || task.Worker != want {
			t.Errorf("with %s the worker is %q (%v), not %s", instance, task.Worker, err, want)
		}
	}
}

func TestAWorkflowThatCannotWorkIsNotRendered(t *testing.T) {
	foreign := build(t, fleet(anImage, aDisk, ""))
	foreign.hardware = map[string]any{"metadata": map[string]any{"name": "other"}}
	crowded := build(t, fleet(anImage, aDisk, ""))
	crowded.hardware["metadata"].(map[string]any)["annotations"].(map[string]any)["wrought.dev/network-config"] = "# no room\n"
	for want, b := range map[string]built{
		"the network config is too large":           crowded,
		"a Hardware that Wrought keeps":             foreign,
		"is outOfService":                           build(t, fleet(anImage, aDisk, "")+"      outOfService: a bad fan\n"),
		"no disk to install to":                     build(t, fleet(anImage, "", "")),
		`no image for the machine's os.slug "typo"`: build(t, fleet(anImage+"bySlug: {node: {"+anImage+"}}", aDisk, "os: {slug: typo}")),
		"131,000 bytes":                             build(t, fleet(anImage, aDisk, "vendorData: "+strings.Repeat("é", 66000))),
	} {
		if _, err := b.render(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestMistakesAreFindings(t *testing.T) {
	const model = "  models: {box: {disks: {os: {device: /dev/sda, serial: S1}}}}\n"
	images := map[string]map[string]string{}
	want := []string{"disks.os.serial: names one disk", "metadataURL: must be http", "arm64Image: is an archive"}
	for url, finding := range map[string]string{
		"ftp://example.com/os.img":           "must start with",
		"http://example.com/os.tar.gz":       "is an archive",
		"http://example.com/os.qcow2.xz":     "cannot be written as it is",
		"http://example.com/os.raw.gz?v=1":   "is compressed",
		"oci://example.com/os:v1.34.raw.zst": "cannot be written from a registry",
	} {
		slug := fmt.Sprint("s", len(images))
		images[slug], want = map[string]string{"image": url}, append(want, slug+".image: "+finding)
	}
	bySlug, _ := json.Marshal(images)
	result := wrought(t, fleet(anImage+`arm64Image: "http://example.com/os.iso", metadataURL: "http://10.0.0.2:7080/2009-04-04", bySlug: `+string(bySlug), aDisk, "")+model, "vet")
	for _, text := range want {
		if result.Status != 1 || !strings.Contains(result.Stdout+result.Stderr, text) {
			t.Errorf("want the finding %q, got %+v", text, result)
		}
	}
	Equal(t, "the status without install", wrought(t, "values:\n"+model, "vet").Status, 0)
}

// EKS Anywhere writes its template out again, which changes the indents.
func TestTheDocsActionWritesTheNetworkConfig(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testtool.Root(), "docs", "install.md"))
	if err != nil {
		t.Fatal(err)
	}
	asTyped := "tasks:\n- actions:\n" + regexp.MustCompile(`(?m)^`).ReplaceAllString(regexp.MustCompile("(?s)- name: write-network-config.*?\n```").FindString(string(page)), "      ")
	asTyped = strings.TrimSuffix(asTyped, "      ```")
	var parsed any
	if err := yaml.Unmarshal([]byte(asTyped), &parsed); err != nil {
		t.Fatal(err)
	}
	rewritten, _ := yaml.Marshal(parsed)

	b := build(t, fleet(anImage, aDisk, anAddress))
	want := b.networkConfig()
	for _, b.template = range []string{asTyped, string(rewritten)} {
		Equal(t, "the file", strings.TrimSpace(b.actions(t)["write-network-config"].Environment["CONTENTS"]), strings.TrimSpace(want))
	}
}
