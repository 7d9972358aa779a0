// Command release builds an archive of both programs for each platform, with a
// file of checksums, in dist/. Run it in the checkout's root:
//
//	go run ./hack/release v1.2.3
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const outputDir = "dist"

type platform struct{ os, arch string }

var (
	platforms = []platform{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}}
	documents = []string{"README.md", "CHANGELOG.md", "LICENSE"}
	// The version also becomes a label's value.
	validVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.]*[0-9A-Za-z])?$`)
)

func main() {
	if len(os.Args) != 2 || !validVersion.MatchString(os.Args[1]) {
		fmt.Fprintln(os.Stderr, "usage: go run ./hack/release v1.2.3")
		os.Exit(1)
	}
	if err := release(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string) error {
	if err := os.MkdirAll(outputDir, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, p := range platforms {
		packed, err := archive(version, p)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("wrought_%s_%s_%s.tar.gz", version, p.os, p.arch)
		if err := os.WriteFile(filepath.Join(outputDir, name), packed, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(packed), name)
		fmt.Println(filepath.Join(outputDir, name))
	}
	return os.WriteFile(filepath.Join(outputDir, "checksums.txt"), checksums, 0o644)
}

func archive(version string, p platform) ([]byte, error) {
	dir, err := os.MkdirTemp("", "wrought-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	build := exec.Command("go", "build", "-trimpath", "-o", dir,
		"-ldflags", "-s -w -X wrought.dev/wrought/internal/cli/version.release="+version, "./cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", p.os, p.arch, err)
	}
	for _, name := range documents {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return nil, err
		}
	}

	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	files := tar.NewWriter(compressed)
	err = errors.Join(files.AddFS(os.DirFS(dir)), files.Close(), compressed.Close())
	return packed.Bytes(), err
}
