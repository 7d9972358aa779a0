package reference

import (
	"regexp"
	"strings"
)

// code wraps text in more backticks than it holds.
func code(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

var (
	paragraphBreak = regexp.MustCompile(`\n\s*\n`)
	// markup matches a code span, which stays, or a character that Markdown or HTML would act on.
	markup = regexp.MustCompile("`[^`]+`|[`\\\\*\\[\\]<&~]|^[#>=+-]|\\b_|_\\b")
)

// prose keeps an author's comment as text, apart from its code spans.
func prose(text, separator string) string {
	paragraphs := paragraphBreak.Split(strings.TrimSpace(text), -1)
	for i, paragraph := range paragraphs {
		paragraphs[i] = markup.ReplaceAllStringFunc(strings.Join(strings.Fields(paragraph), " "), func(match string) string {
			if len(match) > 1 {
				return match
			}
			return `\` + match
		})
	}
	return strings.Join(paragraphs, separator)
}
