package compat

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/jsonschemaout"
	"wrought.dev/wrought/internal/cuegen/model"
)

// Document is the schema of a plain file. An output directory keeps that only as JSON
// Schema, so both releases are read from that form, and lose the same in it.
type Document struct {
	// Name is as in valuesfile.example.com/v1.
	Name   string
	schema *model.Schema
	origin model.Origin
}

func (d Document) name() string { return d.Name }

func (d Document) position() model.Position { return d.origin.Position("") }

func compareDocuments(before, after Document) []Change {
	return compareSchemas(after.Name, before.schema, after.schema, after.origin)
}

// DocumentName joins the parts that an output directory has in the path of a JSON Schema.
func DocumentName(group, version, name string) string {
	return strings.ToLower(name) + "." + group + "/" + version
}

// DocumentsOf returns the documents of Go packages.
func DocumentsOf(source *model.Source) (documents []Document, err error) {
	// A type that a resource uses too has no limits on its keys, so the resources take part.
	for _, pkg := range model.Build(source) {
		for _, root := range pkg.Roots {
			i := slices.IndexFunc(source.Documents, func(d model.Document) bool { return d.Props == root.Schema.Props })
			if i < 0 {
				continue
			}
			text, err := jsonschemaout.File(root)
			if err != nil {
				return nil, err
			}
			schema, err := parseJSONSchema(text)
			if err != nil {
				return nil, err
			}
			documents = append(documents, Document{DocumentName(pkg.Group, pkg.Version, root.Name), schema, source.Documents[i].Origin})
		}
	}
	return documents, nil
}

var jsonSchemaPath = regexp.MustCompile(`/jsonschema/([^/]+)/([^/]+)/([^/]+)\.json$`)

// NameOfJSONSchema returns the name of what a file describes, if it is a JSON Schema in an output directory.
func NameOfJSONSchema(path string, text []byte) (string, bool) {
	absolute, err := filepath.Abs(path)
	match := jsonSchemaPath.FindStringSubmatch(filepath.ToSlash(absolute))
	if err != nil || match == nil || !bytes.Contains(text, []byte(model.Notice)) {
		return "", false
	}
	return DocumentName(match[1], match[2], match[3]), true
}

// ReadDocument reads a JSON Schema that cuegen wrote.
func ReadDocument(name, path string, text []byte) (Document, error) {
	schema, err := parseJSONSchema(text)
	if err != nil {
		return Document{}, fmt.Errorf("%s: not a JSON Schema as cuegen writes it: %w", path, err)
	}
	return Document{name, schema, wholeFile(path)}, nil
}

// wholeFile is the origin of everything in a generated file.
type wholeFile string

func (f wholeFile) Position(string) model.Position     { return model.Position{File: string(f)} }
func (f wholeFile) RulePosition(string) model.Position { return f.Position("") }
func (f wholeFile) Field(string) model.Origin          { return f }
func (f wholeFile) Element() model.Origin              { return f }
func (wholeFile) FieldOrder() []string                 { return nil }
func (wholeFile) Named(*model.Props) *model.Named      { return nil }
func (wholeFile) Key() *model.Named                    { return nil }
