package source

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"wrought.dev/wrought/internal/document/text"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/tree"
)

// document is one YAML document of a file.
type document struct {
	text        []byte
	linesBefore int
}

// readManifests parses each document alone, so that a broken one costs only
// itself and all cores have work.
func readManifests(file string, text []byte) *Inventory {
	if roots, broken := parseJSON(text); broken == nil {
		return readJSON(file, len(text), roots, nil)
	}
	documents := split(text)
	var parts []*Inventory
	var group sync.WaitGroup
	for some := range slices.Chunk(documents, len(documents)/runtime.GOMAXPROCS(0)+1) {
		part := &Inventory{}
		parts = append(parts, part)
		group.Go(func() {
			for _, d := range some {
				newWalker(part, file, d.linesBefore, len(d.text)).parse(d.text)
			}
		})
	}
	group.Wait()
	all := &Inventory{}
	for _, part := range parts {
		all.Add(part)
	}
	return all
}

// split cuts before each line that starts a document: with ---, or with the
// directives in front of that. YAML allows neither inside a document.
func split(text []byte) []document {
	documents := []document{{}}
	start, offset, lines, directives := 0, 0, 0, false
	for line := range bytes.Lines(text) {
		marker := bytes.HasPrefix(line, []byte("---")) && (len(line) == 3 || line[3] <= ' ')
		directive := bytes.HasPrefix(line, []byte("%YAML ")) || bytes.HasPrefix(line, []byte("%TAG "))
		if (marker || directive) && !directives {
			documents, start = append(documents, document{linesBefore: lines}), offset
		}
		directives = directive || directives && !marker
		offset, lines = offset+len(line), lines+1
		documents[len(documents)-1].text = text[start:offset]
	}
	return documents
}

func (w *walker) parse(document []byte) {
	decoder := yaml.NewDecoder(bytes.NewReader(document))
	for {
		var root yaml.Node
		err := decoder.Decode(&root)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			line, cause := text.YAMLSyntaxError(document, err)
			w.fault(&yaml.Node{Line: max(line, 1)}, "not valid YAML or JSON: %s", cause)
			return
		}
		w.objects(root.Content[0], "", "", 0)
	}
}

// objects reads an object, or a list or an array of them. The items of a typed
// list need no apiVersion and kind of their own.
func (w *walker) objects(node *yaml.Node, apiVersion, kind string, depth int) {
	w.object = ""
	if node = w.visit(node, depth); node == nil || node.Tag == "!!null" {
		return
	}
	if node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			w.objects(item, apiVersion, kind, depth+1)
		}
		return
	}
	apiVersion, kind = cmp.Or(w.field(node, "apiVersion").Value, apiVersion), cmp.Or(w.field(node, "kind").Value, kind)
	if items := w.field(node, "items"); items.Kind != 0 && (kind == "" || strings.HasSuffix(kind, "List")) {
		w.objects(items, apiVersion, strings.TrimSuffix(kind, "List"), depth+1)
		return
	}

	w.object = w.field(w.field(node, "metadata"), "name").Value
	add := func(to *[]Object, f *form) {
		if read := w.read(node, f); read != nil {
			*to = append(*to, Object{Node: read, UserDataOwners: w.userDataOwners(node)})
		}
	}
	switch apiVersion + " " + kind {
	case "tinkerbell.org/v1alpha1 Hardware":
		add(&w.Hardware, hardwareForm)
	case "tinkerbell.org/v1alpha1 Machine":
		w.Note("read a Machine of tinkerbell.org as one of bmc.tinkerbell.org, where Rufio has it")
		add(&w.Machines, machineForm)
	case "bmc.tinkerbell.org/v1alpha1 Machine":
		add(&w.Machines, machineForm)
	case "v1 Secret":
		add(&w.Secrets, secretForm)
	default:
		w.other(node, apiVersion, kind)
	}
}

func (w *walker) other(node *yaml.Node, apiVersion, kind string) {
	switch {
	case w.budget <= 0:
	case apiVersion == "" || kind == "":
		w.fault(node, "is not a Kubernetes object, which is a map with an apiVersion and a kind")
	case isLikeHardware(apiVersion, kind):
		w.fault(node, "is %s of %s; only Hardware of tinkerbell.org/v1alpha1 can be read", kind, apiVersion)
	default:
		w.Note("skipped the kind " + kind + " of " + apiVersion)
	}
}

// isLikeHardware says whether skipping an object could lose a machine to a typo.
func isLikeHardware(apiVersion, kind string) bool {
	return finding.Suggest(kind, []string{"Hardware"}) != "" && !strings.HasPrefix(apiVersion, "wrought.dev/")
}

// Carried reads the annotation in which Wrought carries a Hardware's spec. It
// returns nil for one that Wrought did not write.
func Carried(annotation *tree.Node) *tree.Node {
	text := []byte(annotation.Text())
	roots, broken := parseJSON(text)
	if broken != nil || len(roots) != 1 {
		return nil
	}
	w := newWalker(&Inventory{}, "", 0, len(text))
	w.whole = &annotation.At
	if spec := w.read(roots[0], carriedForm); len(w.Findings) == 0 {
		return spec
	}
	return nil
}
