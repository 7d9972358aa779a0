// Package kubectl prints objects in the formats of kubectl's -o, with its printers.
package kubectl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/printers"

	"wrought.dev/wrought/internal/document"
)

// Formats are those that NewPrinter takes.
var Formats = []string{"json", "yaml", "jsonpath=", "jsonpath-file=", "go-template=", "go-template-file=", "custom-columns="}

// ErrUnknownFormat is for a format that is not one of Formats.
var ErrUnknownFormat = errors.New("unknown format")

// Printer prints objects as one List.
type Printer struct {
	printer printers.ResourcePrinter
	// missesItems marks a JSONPath that seems to be written for one object.
	missesItems bool
}

// NewPrinter takes what follows -o.
func NewPrinter(format string, header bool) (Printer, error) {
	name, argument, _ := strings.Cut(format, "=")
	switch {
	case format == "json":
		return Printer{printer: &printers.JSONPrinter{}}, nil
	case format == "yaml":
		return Printer{printer: &printers.YAMLPrinter{}}, nil
	case argument == "":
		return Printer{}, ErrUnknownFormat
	case name == "jsonpath-file" || name == "go-template-file":
		text, err := document.ReadFile(argument)
		if err != nil {
			return Printer{}, err
		}
		return newTemplate(strings.TrimSuffix(name, "-file"), string(text))
	case name == "custom-columns":
		columns, err := newColumns(argument, header)
		return Printer{printer: columns}, err
	}
	return newTemplate(name, argument)
}

func newTemplate(language, text string) (Printer, error) {
	switch language {
	case "jsonpath":
		printer, err := printers.NewJSONPathPrinter(text)
		if err != nil {
			return Printer{}, fmt.Errorf("the JSONPath: %w", err)
		}
		printer.AllowMissingKeys(true)
		return Printer{printer, !strings.Contains(text, "items")}, nil
	case "go-template":
		printer, err := printers.NewGoTemplatePrinter([]byte(text))
		return Printer{printer: printer}, err
	}
	return Printer{}, ErrUnknownFormat
}

// Print prints nothing if it fails, where kubectl's printers would show all the objects.
func (p Printer) Print(w io.Writer, objects []map[string]any) error {
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	for _, object := range objects {
		list.Items = append(list.Items, unstructured.Unstructured{Object: object})
	}
	var text bytes.Buffer
	if err := p.printer.PrintObj(list, &text); err != nil {
		cause, _, _ := strings.Cut(err.Error(), ". Printing more information")
		return errors.New(cause)
	}
	if p.missesItems && len(objects) > 0 && len(bytes.TrimSpace(text.Bytes())) == 0 {
		return errors.New("the JSONPath finds nothing; even one object is in a List, so start with .items[*]")
	}
	_, err := text.WriteTo(w)
	return err
}
