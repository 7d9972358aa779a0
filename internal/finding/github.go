package finding

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// The escapes of GitHub's workflow commands.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteGitHub prints the findings as annotations for GitHub Actions, whose paths start at
// root, the checkout. A clash is marked on both lines, since a pull request may show only one.
func (l List) WriteGitHub(w io.Writer, root string) error {
	var text strings.Builder
	marked := map[Position]bool{}
	for _, f := range l {
		marked[f.Position] = true
	}
	for _, f := range l {
		level := "error"
		if f.Code == Note {
			level = "notice"
		}
		places := []Position{f.Position}
		if f.Other != nil && f.Other.File != "" && !marked[f.Other.Position] {
			places, marked[f.Other.Position] = append(places, f.Other.Position), true
		}
		for _, at := range places {
			// The log shows the message alone, so that has the place too.
			fmt.Fprintf(&text, "::%s %s::%s\n", level, at.githubProperties(root), githubMessage.Replace(f.String()))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (p Position) githubProperties(root string) (properties string) {
	if p.File != "" {
		// Abs fails only without a working directory, and then Rel does too.
		root, _ = filepath.Abs(root)
		absolute, _ := filepath.Abs(p.File)
		if relative, err := filepath.Rel(root, absolute); err == nil {
			p.File = relative
		}
		properties = "file=" + githubProperty.Replace(filepath.ToSlash(p.File)) + ","
	}
	if p.Line > 0 {
		properties += fmt.Sprintf("line=%d,col=%d,", p.Line, max(p.Column, 1))
	}
	return properties + "title=wrought vet"
}
