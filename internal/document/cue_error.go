package document

import (
	"cmp"
	"fmt"
	"strings"

	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/finding"
)

// hidden stands for the user's text in a message. It may be a password whose
// quotes were forgotten, and the position shows it well enough.
type hidden struct{}

func (hidden) Format(f fmt.State, _ rune) { _, _ = f.Write([]byte("...")) }

// wordings say, by the start of CUE's format, which argument is no value of the
// user's and so may be shown, and what to add. The first argument is 1.
var wordings = []struct {
	start  string
	shows  int
	remedy string
}{
	{start: "expected %s", shows: 1},
	{start: "missing ','", shows: 1},
	{start: "expression exceeds", shows: 1},
	{start: "error in call to", shows: 1},
	{start: "open %v", shows: 1},
	{start: "no matches for glob", shows: 1},
	{start: "invalid value %v (out of bound", shows: 2},
	{start: "invalid value %s (does not satisfy", shows: 2},
	{start: "package %q imported", shows: 1, remedy: "; values import only CUE's standard library"},
	{start: "reference %q not found", remedy: "; text needs quotes, and no file sees another's fields"},
	{start: "cannot embed files when not in a module", remedy: "; run cue mod init in this directory or one above it"},
}

// ExplainCUE turns CUE's errors into findings that quote none of the user's values.
func ExplainCUE(language string, err error, position func(errors.Error) finding.Position) (findings finding.List) {
	for _, err := range errors.Errors(err) {
		cause := cueCause(err)
		if strings.HasSuffix(cause, "in empty disjunction:") {
			continue // its causes follow
		}
		if path := finding.Path(err.Path()); len(path) > 0 {
			cause = path.String() + ": " + cause
		}
		findings = append(findings, finding.At(position(err), finding.Syntax, "not valid %s: %s", language, cause))
	}
	return findings
}

// cueKind matches cue.Kind without linking the evaluator into cuegen.
type cueKind interface{ TypeString() string }

// cueCause is CUE's message without the values that it would quote.
func cueCause(err errors.Error) string {
	format, args := err.Msg()
	if format == "" || format == "%s" {
		// These are the loader's errors, and the author's own from error().
		return cmp.Or(fmt.Sprintf(format, args...), err.Error())
	}
	if inner := errors.Error(nil); strings.HasPrefix(format, "@") && errors.As(errors.Unwrap(err), &inner) {
		return fmt.Sprintf(format, args...) + ": " + cueCause(inner)
	}
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = hidden{}
		switch arg.(type) {
		case cueKind, token.Token:
			shown[i] = arg
		}
	}
	remedy := ""
	for _, w := range wordings {
		if strings.HasPrefix(format, w.start) {
			if remedy = w.remedy; 0 < w.shows && w.shows <= len(args) {
				shown[w.shows-1] = args[w.shows-1]
			}
		}
	}
	return fmt.Sprintf(format, shown...) + remedy
}
