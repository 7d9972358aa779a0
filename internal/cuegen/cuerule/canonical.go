package cuerule

import (
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
)

// Canonical spells a CEL rule without the author's spacing, comments and choice of quotes.
// It returns a rule that does not parse as it is.
func Canonical(rule string) string {
	celParser, err := celParser()
	if err != nil {
		return rule
	}
	parsed, mistakes := celParser.Parse(common.NewTextSource(rule))
	if len(mistakes.GetErrors()) > 0 {
		return rule
	}
	text, err := parser.Unparse(parsed.Expr(), parsed.SourceInfo())
	if err != nil {
		return rule
	}
	return text
}
