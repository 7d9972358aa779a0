package crdfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/document"
)

// File is the text of one input, with LF line ends.
type File struct {
	Path string
	Text []byte
}

// HasExtension reports whether the path ends as that of a YAML or JSON file does.
func HasExtension(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// Open reads files, "-" for stdin, and the YAML and JSON files below directories.
// There it leaves out names that start with a dot, and the directories in skip.
func Open(paths []string, stdin io.Reader, skip ...string) ([]File, error) {
	o := opener{stdin: stdin}
	for _, path := range skip {
		if info, err := os.Stat(path); err == nil {
			o.skip = append(o.skip, info)
		}
	}
	for _, path := range paths {
		open := o.file
		if info, err := os.Stat(path); err == nil && info.IsDir() && path != document.Stdin {
			open = o.directory
		}
		if err := open(path); err != nil {
			return nil, err
		}
	}
	return o.files, nil
}

type opener struct {
	stdin io.Reader
	skip  []os.FileInfo
	files []File
}

func (o *opener) file(path string) error {
	text, err := document.ReadInput(path, o.stdin)
	o.files = append(o.files, File{path, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))})
	return err
}

// directory follows links, and enters no directory twice.
func (o *opener) directory(dir string) error {
	self, err := os.Stat(dir)
	if err != nil {
		return err
	}
	o.skip = append(o.skip, self)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := o.entry(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (o *opener) entry(path string) error {
	info, err := os.Stat(path)
	switch isDir := err == nil && info.IsDir(); {
	case isDir && !slices.ContainsFunc(o.skip, func(skipped os.FileInfo) bool { return os.SameFile(skipped, info) }):
		return o.directory(path)
	case !isDir && HasExtension(path):
		return o.file(path)
	}
	return nil
}
