package tinkerbell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/load"

	"wrought.dev/wrought/schemas"
	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

// A struct that _writerOf lacks would keep the order of its file, and change the digest with it.
func TestTheStructAroundEachCarriedFieldIsSorted(t *testing.T) {
	instance := load.Instances([]string{"./templates/tinkerbell"}, &load.Config{Dir: testtool.Root()})[0]
	ctx := cuecontext.New()
	mapping := ctx.BuildInstance(instance)
	hidden := func(name string) cue.Value { return mapping.LookupPath(cue.MakePath(cue.Hid(name, instance.ID()))) }
	notCarried, err := hidden("_notCarried").String()
	if err != nil {
		t.Fatal(err)
	}
	isLeftOut := regexp.MustCompile(notCarried).MatchString

	fields := slices.Concat(testfleet.Fields[schemas.Attributes](), testfleet.Fields[schemas.Instance](), testfleet.Fields[schemas.RufioConnection]())
	for _, field := range fields {
		path := strings.Split(strings.ReplaceAll(field.Path, "*", "name"), ".")
		if isLeftOut(path[0]) {
			continue
		}
		// "A" sorts before every field, and is typed after it.
		typed := fmt.Sprintf(`{%q: ["last"], "A": ["first"]}`, path[len(path)-1])
		for _, key := range slices.Backward(path[:len(path)-1]) {
			typed = fmt.Sprintf("{%q: %s}", key, typed)
		}
		got, err := hidden("_sortedJSON").FillPath(cue.ParsePath("of"), ctx.CompileString(typed)).LookupPath(cue.ParsePath("out")).String()
		if err != nil || !regexp.MustCompile(`"first".*"last"`).MatchString(got) {
			t.Errorf("%s: got %s, %v; see _writerOf in templates/tinkerbell/sorted.cue", field.Path, got, err)
		}
	}
}
