// Package tinkerbell tests the output tinkerbell from end to end: what is
// rendered, that Tinkerbell's CRDs accept it, and that Timoni leaves the
// controllers' state alone.
package tinkerbell
