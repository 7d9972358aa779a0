// Package version tells which release a program was built from.
package version

import "runtime/debug"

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
