package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/valuesfile"
)

// CheckSecretsPath refuses a path where writing Secrets would show or destroy something.
func CheckSecretsPath(path string, sources []string) error {
	target, err := os.Lstat(path)
	exists := err == nil
	if path == "-" || exists && !target.Mode().IsRegular() {
		return fmt.Errorf("--secrets-out %s: must be a regular file, so that only you can read it", path)
	}
	isTarget := func(info os.FileInfo, err error) bool { return exists && err == nil && os.SameFile(info, target) }
	switch {
	case isTarget(os.Stdout.Stat()):
		return fmt.Errorf("--secrets-out %s: is also where stdout goes, so the passwords would take the place of the values", path)
	case isTarget(os.Stderr.Stat()):
		return fmt.Errorf("--secrets-out %s: is also where stderr goes, so the passwords would take the place of the messages", path)
	case isTarget(os.Stdin.Stat()) || slices.ContainsFunc(sources, func(name string) bool { return isTarget(os.Stat(name)) }):
		return fmt.Errorf("--secrets-out %s: is also a source, which it would replace", path)
	}
	return nil
}

// SaveSecrets writes the BMCs' Secrets to a file that only its owner can read.
// Without a path, it notes that they were left out.
func (r *Result) SaveSecrets(path string) error {
	switch {
	case path == "" && len(r.secrets) > 0:
		r.Notes = append(r.Notes, "note: left out the BMC usernames and passwords; --secrets-out FILE writes them as Secrets")
	case path != "" && len(r.secrets) == 0:
		r.Notes = append(r.Notes, "note: the source holds no BMC password, so "+path+" was not written")
	case path != "":
		if err := r.writeSecrets(path); err != nil {
			return fmt.Errorf("--secrets-out: %w", err)
		}
	}
	return nil
}

func (r *Result) writeSecrets(path string) error {
	var all []byte
	for _, secret := range r.secrets {
		out := &document.Node{}
		out.Put(out.WithText("v1"), "apiVersion")
		out.Put(out.WithText("Secret"), "kind")
		out.Put(secret.Get("metadata", "name"), "metadata", "name")
		if namespace := cmp.Or(secret.Namespace(), r.namespace); namespace != "" {
			out.Put(out.WithText(namespace), "metadata", "namespace")
		}
		out.Put(secret.Get("metadata", "labels").Filled(), "metadata", "labels")
		out.Put(secret.Get("metadata", "annotations").Filled(), "metadata", "annotations")
		for _, key := range []string{"type", "immutable", "data", "stringData"} {
			out.Put(secret.Get(key), key)
		}
		text, err := valuesfile.Object(out)
		if err != nil {
			return err
		}
		all = append(append(all, "---\n"...), text...)
	}

	// A new file has mode 0600 from the start, whatever the one it replaces had.
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(all)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
