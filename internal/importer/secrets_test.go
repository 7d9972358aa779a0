package importer_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer"
	"wrought.dev/wrought/internal/importer/source"
)

// everything returns all that an import of text prints, in lower case.
func everything(t *testing.T, text string) string {
	inventory := must(source.Files([]string{values.Stdin}, strings.NewReader(text), source.CSVOptions{}))(t)
	result, err := importer.Import(t.Context(), inventory, "")
	if err != nil {
		return strings.ToLower(err.Error())
	}
	var out bytes.Buffer
	if err := result.WriteValues(&out); err != nil {
		t.Fatal(err)
	}
	return strings.ToLower(fmt.Sprint(&out, result.Notes, result.Findings.Error()))
}

func TestAPasswordInTheWrongCellIsNeverShown(t *testing.T) {
	const header = "hostname,mac,ip_address,netmask,gateway,nameservers,labels,disk,vlan_id,unit,bmc_mac,bmc_port,bmc_ip,bmc_username,bmc_password,serial,notes\n"
	const place = 14
	row := strings.Split("n1,02:00:00:00:00:01,10.0.0.11,24,10.0.0.1,10.0.0.53,type=cp,/dev/sda,20,3,02:00:00:00:00:02,6230,10.1.0.11,root,S3cret!,7XK,", ",")
	mistakes := map[string][]string{"a separator in it": slices.Insert(slices.Clone(row), place, "ab")}
	for i, column := range strings.Split(header, ",")[:place] {
		swapped := slices.Clone(row)
		swapped[i], swapped[place] = row[place], row[i]
		mistakes["swapped with "+column] = swapped
		mistakes["no "+column] = slices.Delete(slices.Clone(row), i, i+1)
		mistakes["an extra cell before "+column] = slices.Insert(slices.Clone(row), i, "")
		mistakes["moved right from "+column] = slices.Insert(slices.Clone(row), i, "x")[:len(row)]
	}
	// That looks like a username, a password and a serial, which is what it should be.
	delete(mistakes, "moved right from bmc_username")

	for name, cells := range mistakes {
		if got := everything(t, header+strings.Join(cells, ",")); strings.Contains(got, "s3cret") || got == "" {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	if got := everything(t, header+strings.Join(row, ",")); !strings.Contains(got, "serial: \"7xk\"") {
		t.Errorf("the sound row gave\n%s", got)
	}
}

func TestUserDataComesAlongOnlyFromPeople(t *testing.T) {
	ownedBy := func(managers ...string) string {
		entries := []string{`{manager: tink-controller, fieldsV1: {"f:spec": {"f:interfaces": {}}}}`}
		for _, manager := range managers {
			entries = append(entries, `{manager: `+manager+`, fieldsV1: {"f:spec": {"f:userData": {}}}}`)
		}
		return "uid: u, managedFields: [" + strings.Join(entries, ", ") + "]"
	}
	for name, c := range map[string]struct{ metadata, doubt string }{
		"written by hand":    {},
		"generated":          {metadata: "creationTimestamp: null"},
		"kubectl":            {metadata: ownedBy("kubectl-client-side-apply")},
		"Flux and Helm":      {metadata: ownedBy("kustomize-controller", "helm")},
		"Wrought's own":      {metadata: ownedBy("timoni") + `, annotations: {wrought.dev/spec: "{}"}`},
		"installed by hand":  {metadata: ownedBy("kubectl") + `, annotations: {v1alpha1.tinkerbell.org/provisioned: "true"}`},
		"a controller":       {ownedBy("manager"), "its field manager is manager"},
		"shared":             {ownedBy("manager", "kubectl"), "its field manager is manager"},
		"kept":               {ownedBy("wrought-kept"), "its field manager is wrought-kept"},
		"absorbed by Timoni": {ownedBy("timoni"), "its field manager is timoni"},
		"no owner":           {ownedBy(), "no field manager shows"},
		"a plain export":     {`resourceVersion: "7"`, "no field manager shows"},
		"a tidied export":    {`annotations: {v1alpha1.tinkerbell.org/provisioned: "true"}`, "no field manager shows"},
		"claimed":            {ownedBy("kubectl") + ", labels: {v1alpha1.tinkerbell.org/ownerName: m}", "the machine is claimed"},
		"only a finalizer":   {"finalizers: [infrastructure.cluster.x-k8s.io/tinkerbellmachine]", "the machine is claimed"},
	} {
		got := everything(t, string(hardwareWith(c.metadata, onePort+", userData: s3cret")))
		if strings.Contains(got, "s3cret") != (c.doubt == "") || !strings.Contains(got, c.doubt) {
			t.Errorf("%s: want %q, got\n%s", name, c.doubt, got)
		}
	}
}

func TestAMadeUpNameSaysNothingOfASecret(t *testing.T) {
	withPassword := func(password string) []byte {
		one := hardwareWith("labels: {type: cp}", onePort+", metadata: {instance: {crypted_root_password: "+password+"}}")
		text, result := imported(t, append(append(one, "---\n"...), strings.NewReplacer("name: a", "name: b", ":0a", ":0b").Replace(string(one))...), false)
		if len(result.Findings) != 2 || !bytes.Contains(text, []byte("pool: cp-")) {
			t.Fatalf("got %v and\n%s", result.Findings, text)
		}
		return text
	}
	if one, other := withPassword("one"), withPassword("other"); !bytes.Equal(one, other) {
		t.Errorf("got\n%s\nand\n%s", one, other)
	}
}
