//go:build !linux

package real

import "errors"

var errNotLinux = errors.New("only Linux has them")

func runIsolated() (int, error) { return 0, errNotLinux }

func raiseLoopback() error { return errNotLinux }
