package cuetext

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/formats"
)

// helperSource holds one definition to a paragraph.
//
//go:embed helpers.cue.txt
var helperSource string

func formatName(format formats.Format) string {
	words := strings.Split(format.Name, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return "_#" + strings.Join(words, "")
}

// FormatType refers to the strings that match a format's patterns.
func FormatType(format formats.Format) Expr { return Term("%sFormat", formatName(format)) }

// FormatArithmetic tests what the patterns leave out, on a string that matches them.
func FormatArithmetic(format formats.Format, text Expr) Expr {
	return call(strings.TrimRight(formatName(format), "013")+"Check", text)
}

// Nanoseconds reads a string of the duration format.
func Nanoseconds(text Expr) Expr { return call("_#nanoseconds", text) }

// Refusal is a value that makes concrete validation fail with the message.
func Refusal(message Message) Expr {
	var text strings.Builder
	interpolates := slices.ContainsFunc(message, func(part MessagePart) bool { return part.Value != Expr{} })
	for _, part := range message {
		if interpolates {
			// error then takes its text for a format.
			part.Text = strings.ReplaceAll(part.Text, "%", "%%")
		}
		quoted := String(part.Text).String()
		text.WriteString(quoted[1 : len(quoted)-1])
		if part.Value != (Expr{}) {
			fmt.Fprintf(&text, `\(%s)`, part.Value)
		}
	}
	return Binary(token.OR, Term("_#unmet"), Term(`error("%s")`, text.String()))
}

// Message is text with values in it.
type Message []MessagePart

// MessagePart is text, and the value that follows it, if any.
type MessagePart struct {
	Text  string
	Value Expr
}

// With returns a longer message.
func (m Message) With(parts ...MessagePart) Message { return slices.Concat(m, parts) }

func call(helper string, text Expr) Expr { return Term(`(%s & {"text": %s}).result`, helper, text) }

// Helper returns the declaration of a hidden definition that this package's expressions refer to, or "".
func Helper(name string) string { return helpers()[name] }

var helpers = sync.OnceValue(func() map[string]string {
	all := map[string]string{"_#durationUnits": durationUnits()}
	for paragraph := range strings.SplitSeq(helperSource, "\n\n") {
		_, declaration, _ := strings.Cut(paragraph, "\n_#")
		name, _, _ := strings.Cut(declaration, ":")
		all["_#"+name] = paragraph
	}
	for _, format := range formats.All {
		patterns := make([]Expr, len(format.Patterns))
		for i, pattern := range format.Patterns {
			patterns[i] = Unary(token.MAT, Pattern(pattern))
		}
		name := FormatType(format).String()
		all[name] = fmt.Sprintf("// The %s format, with the API server's own boundaries.\n%s: %s | error(\"not a valid %[1]s\")", format.Name, name, Binary(token.AND, patterns...))
	}
	return all
})

func durationUnits() string {
	text := "// Nanoseconds, by a pattern for the unit.\n_#durationUnits: {\n"
	for _, unit := range formats.DurationUnits {
		text += fmt.Sprintf("%s: %d\n", String("^("+strings.Join(unit.Symbols, "|")+"|"+unit.Prefix+".*)$"), unit.Length)
	}
	return text + "}"
}
