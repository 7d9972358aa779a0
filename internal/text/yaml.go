package text

import (
	"regexp"
	"strconv"
)

var yamlErrorStart = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// YAMLError splits the YAML parser's message into its line, which is 0 if it
// gives none, and its cause.
func YAMLError(err error) (line int, cause string) {
	if match := yamlErrorStart.FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1])
	}
	return line, yamlErrorStart.ReplaceAllString(err.Error(), "")
}
