package finding

import (
	"slices"
	"strings"
)

// Path leads to a field. Each step is a key, which may hold dots, or a list's index.
type Path []string

// Child returns the path of a field further down, and leaves p as it is.
func (p Path) Child(steps ...string) Path { return slices.Concat(p, steps) }

// Is says whether p is exactly these steps.
func (p Path) Is(steps ...string) bool { return slices.Equal(p, steps) }

// String joins the steps with dots. That is for people, and cannot be split again.
func (p Path) String() string { return strings.Join(p, ".") }

// MarshalText makes JSON show a path as people see it.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// IsZero says whether there is nothing to show.
func (p Path) IsZero() bool { return p.String() == "" }
