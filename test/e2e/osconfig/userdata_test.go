package osconfig

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/internal/fleet/values"
)

// fill returns the user data that a pool's template gives a machine, or else the findings.
func fill(t *testing.T, template string) string {
	objects, err := render(t, fmt.Appendf(nil, `values:
  installCRD: false
  networks: {a: {cidr: 10.1.0.0/24}, prod: {cidr: 10.2.0.0/24, gateway: 10.2.0.1}, six: {cidr: "2001:db8::/48"}}
  pools:
    p:
      labels: {word: "no", octal: "010", empty: "", example.com/role: db}
      instance: {userDataTemplate: %s}
  machines:
    "1e3":
      pool: p
      attributes: {location: {rack: "12"}, interfaces: {e: {mac: "02:00:00:00:00:01"}}}
      instance: {hostname: "2024-01-01", interfaces: {e: {addresses: {a: 10.1.0.9, prod: 10.2.0.9, six: "2001:db8:0:1::"}}}}
`, must(json.Marshal(template))))
	if err != nil {
		return err.Error()
	}
	return values.Get[string](objects[0], "spec", "instance", "userData")
}

func TestTemplatesAreFilledIn(t *testing.T) {
	for template, want := range map[string]string{
		"":                             "",
		"<nil> {{ .name }} <no value>": "<nil> 1e3 <no value>",
		"plain\n\n":                    "plain\n\n",
		"#!/bin/sh\necho {{ .name }} {{ .hostname }} {{ .ipv4 }} {{ .ipv6 }} {{ .addresses.a }}": "#!/bin/sh\necho 1e3 2024-01-01 10.2.0.9 2001:db8:0:1:: 10.1.0.9",
		`{{ range $key, $value := .labels }}{{ $key }}={{ $value }} {{ end }}`:                   "empty= example.com/role=db octal=010 word=no wrought.dev/pool=p wrought.dev/rack=12 ",
		`{{ if eq .labels.word "no" }}a {{- .name -}} b{{ else }}c{{ end }}`:                     "a1e3b",
		`{{ with .labels }}{{ .word }}{{ end }} {{ or .labels.none "}}" }}`:                      "no }}",
		`{{ $n := .name }}{{/* .none */}}{{ "{{ .none }}" }} {{ $n }}`:                           "{{ .none }} 1e3",
		"#cloud-config\nfile: |\n  a: {{ .labels.octal }}\n# b: {{ .name }}\n":                   "#cloud-config\nfile: |\n  a: 010\n# b: 1e3\n",
	} {
		if got := fill(t, template); got != want {
			t.Errorf("%q gives %q, want %q", template, got, want)
		}
	}
}

func TestValuesStayTextInACloudConfig(t *testing.T) {
	text := fill(t, `#cloud-config
hostname: {{ .hostname }} # a date
list:
  - {{ .name }}
  - {{ .ipv6 }}
  - {{ .labels.empty }}
  - [{{ .labels.word }}, '{{ .labels.word }}', "{{ .labels.word }}", {{ printf "%q" .labels.word }}, a {{ .labels.word }}]
  - |-
    {{ .labels.octal }}
{{ .labels.octal }}: {rack: {{ index .labels "wrought.dev/rack" }}, count: {{ len .addresses }}}
`)
	var got any
	if err := yaml.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err, text)
	}
	want := map[string]any{
		"hostname": "2024-01-01",
		"list":     []any{"1e3", "2001:db8:0:1::", "", []any{"no", "no", "no", "no", "a no"}, "010"},
		"010":      map[string]any{"rack": "12", "count": 3.0},
	}
	if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(text, `"2024-01-01" # a date`) {
		t.Error(diff, text)
	}
}

func TestAMistakeInATemplateNamesItsLine(t *testing.T) {
	const ofPool, ofMachine = "pools.p.instance.userDataTemplate: ", "1e3: instance.userDataTemplate: "
	long := strings.Repeat("{{ .name }}\n", 200)
	for template, want := range map[string]string{
		"a\n{{ .hostnmae }}":                           ofPool + "line 2: {{ .hostnmae }} has no .hostnmae; use .name, .hostname,",
		"{{ if $.lables.word }}{{ end }}":              ofPool + "line 1: {{ if $.lables.word }} has no .lables",
		"{{ if .name }}\n{{ .name | upper }}{{ end }}": ofPool + "line 2: {{ .name | upper }} is not valid",
		"{{ .name }}\n\n{{ .name }\nb":                 ofPool + "line 3: {{ .name } is not valid",
		"a\n{{ end }}":                                 ofPool + "line 2: {{ end }} is not valid",
		"a\n{{ else }}b":                               ofPool + "line 2: {{ else }} is not valid",
		"a\n{{ range .labels }}\n{{ if . }}{{ end }}":  ofPool + "line 2: {{ range .labels }} lacks its {{ end }}",
		"{{ range 9999999999 }}{{ end }}":              ofPool + "line 1: {{ range 9999999999 }} is not supported",
		"-----BEGIN PRIVATE KEY-----":                  ofPool + "holds a private key",
		long + "{{ .addresses.none }}\n" + long:        ofMachine + "line 201: {{ .addresses.none }} has no value on this machine",
		"\n{{ index .labels \"a/b\" }}":                ofMachine + `line 2: {{ index .labels "a/b" }} has no value`,
		"{{ printf \"%s\" .labels.none }}":             ofMachine + `line 1: {{ printf "%s" .labels.none }} has no value`,
		"{{ range .labels }}\n{{ .name }}{{ end }}":    ofMachine + "line 2: {{ .name }} has no value",
		"#cloud-config\n\t- {{ .ipv4 }}":               ofMachine + "starts with #cloud-config and is not valid YAML",
		"#cloud-config\na: 1\na: {{ .name }}":          ofMachine + `is not plain YAML, so the value "1e3" may not stay text`,
		"{{ printf \"%200000s\" .name }}":              ofMachine + "gives more than the 131072 characters",
	} {
		if got := fill(t, template); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.60q gives %.300q, want %q", template, got, want)
		}
	}
}
