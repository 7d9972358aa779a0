package kubectl

import (
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/printers"
	"k8s.io/client-go/util/jsonpath"
)

// columns is custom-columns, on kubectl's JSONPath and tab writer. Its own printer
// is in one package with its get command, which would make the program a third
// larger and every command 20 ms slower.
type columns struct {
	// headers are nil if they are not wanted.
	headers []string
	paths   []*jsonpath.JSONPath
}

func newColumns(spec string, header bool) (c columns, err error) {
	for column := range strings.SplitSeq(spec, ",") {
		name, expression, ok := strings.Cut(column, ":")
		if !ok {
			return c, fmt.Errorf("the column %q is not like NAME:.metadata.name", column)
		}
		path := jsonpath.New(name).AllowMissingKeys(true)
		if err := path.Parse("{." + strings.TrimPrefix(strings.Trim(expression, "{}"), ".") + "}"); err != nil {
			return c, fmt.Errorf("the column %q: %w", column, err)
		}
		if c.paths = append(c.paths, path); header {
			c.headers = append(c.headers, name)
		}
	}
	return c, nil
}

func (c columns) PrintObj(list runtime.Object, w io.Writer) error {
	out := printers.GetNewTabWriter(w)
	if c.headers != nil {
		fmt.Fprintln(out, strings.Join(c.headers, "\t"))
	}
	for _, item := range list.(*unstructured.UnstructuredList).Items {
		cells := make([]string, len(c.paths))
		for i, path := range c.paths {
			found, err := path.FindResults(item.Object)
			if err != nil {
				return err
			}
			var texts []string
			for _, values := range found {
				for _, value := range values {
					texts = append(texts, printers.EscapeTerminal(fmt.Sprint(value.Interface())))
				}
			}
			if cells[i] = strings.Join(texts, ","); texts == nil {
				cells[i] = "<none>"
			}
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
	return out.Flush()
}
