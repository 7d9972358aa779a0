package importer_test

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/test/harness/testtool"
)

// faulty are the public files that are wrong as published, with a pattern for
// their findings: each finding matches it.
var faulty = map[string]string{
	"eksa--2022-guid-crlf.csv":                 `the column is missing|gateway: \*+ is outside 192.168.1.0/24|mac: \*+ is multicast or zero`,
	"eksa--netbox.csv":                         `^-:[23]:.*gateway: \*+ is outside 10.80.8.0/24`,
	"eksa--2022-bmcref-string.yaml":            `spec.bmcRef: must be a map|spec.id: unknown or obsolete|needs an interface with a MAC`,
	"eksa--kubectl-items.json":                 `needs an interface with a MAC`,
	"harvester--seeder.extract.yaml":           `^-:50:12: hp-153: MAC 5c:b9:01:88:d3:75 is also on hp-151 \(-:19:12\)`,
	"tinkerbell--docs-references.extract.yaml": `needs an interface with a MAC`,
	"tinkerbell--file-backend-array.yaml":      `^-:115:20: bad-data: .*"3" is not an IP address`,
	"tinkerbell-dhcp--kubebackend.yaml":        `^-:28:20: .*192.169.2.1 is outside 192.168.2.0/24`,
}

func TestPublicFiles(t *testing.T) {
	files := slices.Concat(
		must(filepath.Glob(filepath.Join(testtool.Corpus(t, "hardware"), "*")))(t),
		must(filepath.Glob(filepath.Join(testtool.Corpus(t, "csv"), "*")))(t),
	)
	for _, path := range files {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := readFile(t, path)
			values, result := imported(t, text, false)
			switch cause := faulty[filepath.Base(path)]; {
			case cause != "":
				if len(result.Findings) == 0 || !bytes.Contains(values, []byte("machines:")) {
					t.Fatalf("want findings and values, got %v and\n%s", result.Findings, values)
				}
				for _, found := range result.Findings {
					if !regexp.MustCompile(cause).MatchString(found.String()) {
						t.Errorf("%s is not a fault of the file", found)
					}
				}
			case filepath.Ext(path) == ".csv":
				requireCells(t, text, values)
			default:
				requireRoundTrip(t, text)
			}
		})
	}
}

// requireCells fails unless each row's objects hold its cells, credentials aside.
func requireCells(t *testing.T, text, values []byte) {
	rows := must(csv.NewReader(bytes.NewReader(text)).ReadAll())(t)
	objects := decoded(t, built(t, values, "metal"))
	for _, row := range rows[1:] {
		name := row[slices.Index(rows[0], "hostname")]
		held := must(yaml.Marshal([]any{objects["Hardware "+name], objects["Machine bmc-"+name]}))(t)
		for i, cell := range row {
			if rows[0][i] == "bmc_username" || rows[0][i] == "bmc_password" {
				continue
			}
			for part := range strings.SplitSeq(strings.ReplaceAll(cell, "=", ": "), "|") {
				if !bytes.Contains(bytes.ToLower(held), bytes.ToLower([]byte(part))) {
					t.Errorf("%s lacks %s %s", name, rows[0][i], part)
				}
			}
		}
	}
}

func TestEKSAGivesWhatEKSAnywhereDoes(t *testing.T) {
	values, _ := imported(t, readFile(t, testtool.Corpus(t, "csv", "eksa--single.csv")), true)
	requireHolds(t, readFile(t, testtool.Corpus(t, "csv", "eksa--single.expected.yaml")), values)
}

// With TestEveryFieldComesBack, this shows that each field of Tinkerbell's CRDs
// is mapped, passed through, or state.
func TestTheSampleHasEveryFieldOfTheCRDs(t *testing.T) {
	sample := decoded(t, readFile(t, everyField))
	for name, file := range map[string]string{"Hardware full": "tinkerbell--hardware-v1alpha1.yaml", "Machine full-bmc": "tinkerbell--bmc-machines.yaml"} {
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(readFile(t, testtool.Corpus(t, "crds", file)), &crd); err != nil {
			t.Fatal(err)
		}
		requireFields(t, name, crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], []any{sample[name]["spec"]})
	}
}

// requireFields fails unless each field of the schema is in one of the examples.
func requireFields(t *testing.T, path string, schema apiextensionsv1.JSONSchemaProps, examples []any) {
	if len(examples) == 0 {
		t.Errorf("%s is not in %s", path, everyField)
	}
	inside := func(key string) (found []any) {
		for _, example := range examples {
			items, _ := example.([]any)
			fields, _ := example.(object)
			found = append(found, items...)
			for name, value := range fields {
				if name == key || key == "" {
					found = append(found, value)
				}
			}
		}
		return found
	}
	for key, field := range schema.Properties {
		requireFields(t, path+"."+key, field, inside(key))
	}
	if schema.Items != nil {
		requireFields(t, path+"[]", *schema.Items.Schema, inside(""))
	}
	if schema.AdditionalProperties != nil {
		requireFields(t, path+".*", *schema.AdditionalProperties.Schema, inside(""))
	}
}
