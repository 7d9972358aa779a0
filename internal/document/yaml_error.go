package document

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

var (
	yamlErrorStart = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	tabIndent      = regexp.MustCompile(`^[ -]*\t`)
)

// splitYAMLError splits the YAML parser's message into its line, which is 0 if it
// gives none, and its cause.
func splitYAMLError(err error) (line int, cause string) {
	if match := yamlErrorStart.FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1])
	}
	return line, yamlErrorStart.ReplaceAllString(err.Error(), "")
}

// yamlSyntaxError returns the line and the cause of the error that parsing source
// gave. The parser names no line, or the one where the block around the mistake
// starts. This finds the first line up to which the source fails in the same way.
func yamlSyntaxError(source []byte, err error) (line int, cause string) {
	ends := []int{0}
	for i, line := range lines(source) {
		ends = append(ends, ends[i]+len(line))
	}
	failsBy := func(line int) bool {
		_, again := parseYAML(bytes.NewReader(source[:ends[line]]))
		return again != nil && again.Error() == err.Error()
	}

	line, cause = splitYAMLError(err)
	if strings.HasPrefix(cause, "unknown anchor") {
		// A password that starts with * reads as an anchor's name.
		cause = "unknown anchor; define it with & earlier in this file, or put text that starts with * in quotes"
	}

	// The parser stops soon after the mistake, so search back from there.
	rest := bytes.NewReader(source)
	if _, again := parseYAML(rest); again == nil {
		return line, cause
	}
	last, _ := slices.BinarySearch(ends, len(source)-rest.Len())
	first := max(last-32, 1)
	for first > 1 && failsBy(first-1) {
		first, last = max(2*first-last-1, 1), first-1
	}
	line = first + sort.Search(last-first, func(i int) bool { return failsBy(first + i) })

	return line, plainCause(cause, source[ends[line-1]:ends[line]])
}

// plainCause names the character that the parser only stumbled over.
func plainCause(cause string, line []byte) string {
	noToken := strings.Contains(cause, "cannot start any token")
	switch {
	case (noToken || strings.Contains(cause, "tab character")) && tabIndent.Match(line):
		return "a tab indents this line; indent with spaces"
	case noToken:
		return "a text starts with @, % or `; put it in quotes, or remove a Markdown fence"
	case bytes.ContainsRune(line, '\u00a0'):
		return cause + "; this line has a no-break space, which is no space to YAML"
	}
	return cause
}
