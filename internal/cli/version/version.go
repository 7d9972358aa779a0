// Package version tells which release a program was built from.
package version

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// release is set by the linker in release archives.
var release string

// String is the release, or else the version that Go recorded at the build.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Module is the version that the embedded module labels its objects with. It is
// the release's, or else what Timoni calls a module in a directory.
func Module() string {
	return cmp.Or(strings.TrimPrefix(release, "v"), "0.0.0-devel")
}
