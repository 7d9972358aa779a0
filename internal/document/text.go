package document

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size of the largest file that is read. 100,000 machines take
// about an eighth of it.
const MaxSize = 256 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// ReadInput is ReadFile for a path that may be Stdin.
func ReadInput(path string, stdin io.Reader) ([]byte, error) {
	if path == Stdin {
		return Read(path, stdin)
	}
	return ReadFile(path)
}

// ReadFile is Read for a path.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, tooLarge(path)
	}
	return Read(path, f)
}

// Read returns all of r as UTF-8, less a byte-order mark, whose encoding it
// follows. Anything else is an *EncodingError.
func Read(name string, r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > MaxSize {
		return nil, tooLarge(name)
	}
	if err := checkEncoding(name, text); err != nil {
		return nil, err
	}
	return text, nil
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MiB; split it into several files", name, MaxSize>>20)
}
