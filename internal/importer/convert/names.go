package convert

import (
	"fmt"
	"net"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	"wrought.dev/wrought/internal/importer/tree"
)

// takeIfFits takes text that its home can hold. Any other stays, to be passed through.
func takeIfFits(from *tree.Node, fits func(string) bool, path ...string) *tree.Node {
	if !fits(from.Get(path...).Text()) {
		return nil
	}
	return from.Take(path...)
}

// IsName says whether text can name a site, a model, a pool or a network.
func IsName(text string) bool { return text != "" && validation.IsValidLabelValue(text) == nil }

func isText(text string) bool {
	return text != "" && len(text) <= 253 && text == strings.TrimSpace(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func canonicalMAC(typed string) string {
	if mac, err := net.ParseMAC(typed); err == nil {
		return mac.String()
	}
	return typed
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
