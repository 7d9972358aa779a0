package document

import (
	"bytes"

	"wrought.dev/wrought/internal/finding"
)

// streamDepth is more than MaxDepth, since a stream may hold deep objects that
// nobody will read, such as CRDs.
const streamDepth = 512

// Chunk is one document of a YAML stream, not parsed yet.
type Chunk struct {
	file        string
	text        []byte
	linesBefore int
}

// SplitYAML cuts a stream into its documents, so that a broken one costs only
// itself and each can be read on another core.
func SplitYAML(file string, text []byte) []Chunk {
	chunks := []Chunk{{file: file}}
	start, offset, lines, directives := 0, 0, 0, false
	for line := range bytes.Lines(text) {
		// A document starts with ---, or with the directives in front of that. YAML
		// allows neither inside one.
		marker := bytes.HasPrefix(line, []byte("---")) && (len(line) == 3 || line[3] <= ' ')
		directive := bytes.HasPrefix(line, []byte("%YAML ")) || bytes.HasPrefix(line, []byte("%TAG "))
		if (marker || directive) && !directives {
			chunks, start = append(chunks, Chunk{file: file, linesBefore: lines}), offset
		}
		directives = directive || directives && !marker
		offset, lines = offset+len(line), lines+1
		chunks[len(chunks)-1].text = text[start:offset]
	}
	return chunks
}

// Read returns the chunk's values up to the first that is broken. Their maps keep
// every key, also a repeated one.
func (c Chunk) Read() (roots []*Node, broken finding.List) {
	y := &yamlReader{file: c.file, linesBefore: c.linesBefore, maxDepth: streamDepth, budget: 100_000 + 4*len(c.text), keys: keyIndex{}}
	documents, err := parseYAML(bytes.NewReader(c.text))
	for _, document := range documents {
		if root := y.node(document, 0); !y.stopped {
			roots = append(roots, root)
		}
	}
	if err != nil {
		line, cause := yamlSyntaxError(c.text, err)
		y.report(finding.Position{File: c.file, Line: c.linesBefore + max(line, 1)}, finding.Syntax, "not valid YAML or JSON: %s", cause)
	}
	return roots, y.Findings
}

// StreamTooLarge is the finding for a value of a stream that nests or expands past the limits.
func StreamTooLarge(at finding.Position) finding.Finding {
	return finding.At(at, finding.Limit, "nests more deeply than the limit of %d levels, or has aliases that expand to far more than the file holds", MaxDepth)
}
