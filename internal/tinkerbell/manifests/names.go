package manifests

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"wrought.dev/wrought/internal/document"
)

// takeIfFits takes text that its home can hold. Any other stays, to be passed through.
func takeIfFits(from *document.Node, fits func(string) bool, path ...string) *document.Node {
	if !fits(from.Get(path...).Text()) {
		return nil
	}
	return from.Take(path...)
}

func isText(text string) bool {
	return text != "" && len(text) <= 253 && text == strings.TrimSpace(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// numbered returns names that sort in their own order, since that is the order
// in which they are rendered.
func numbered(prefix string, first, count int) []string {
	if prefix == "data" && count == 1 {
		return []string{prefix}
	}
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s%0*d", prefix, len(strconv.Itoa(first+count-1)), first+i)
	}
	return names
}
