package cuegen

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cuegen/compat"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/internal/document"
)

// CompareOptions describe a comparison with an earlier release.
type CompareOptions struct {
	// Old holds the earlier release: CRD files, or output directories.
	Old []string
	// Acknowledged is the file of intended changes, or empty.
	Acknowledged string
	// Strict also fails on the changes that can only surprise a client.
	Strict bool
	// JSON prints the changes as data.
	JSON bool
}

// Compare fails if the inputs refuse or lose what an earlier release took. It writes no file.
func Compare(ctx context.Context, inputs []string, options Options, compare CompareOptions, data, messages io.Writer) error {
	if slices.Contains(inputs, document.Stdin) && slices.Contains(compare.Old, document.Stdin) {
		return errors.New("only one release can come from stdin")
	}
	before, err := readOld(compare.Old, options.Stdin, messages)
	if err != nil {
		return err
	}
	after, err := readNew(ctx, inputs, options, messages)
	if err != nil {
		return err
	}
	report := compat.Compare(before, after)
	open, stale := report.Changes, model.Findings(nil)
	if compare.Acknowledged != "" {
		text, err := document.ReadFile(compare.Acknowledged)
		if err != nil {
			return err
		}
		open, stale = compat.Acknowledge(open, compare.Acknowledged, string(text))
	}
	acknowledged := len(report.Changes) - len(open)
	open = slices.DeleteFunc(open, func(c compat.Change) bool { return c.Verdict == compat.Surprises && !compare.Strict })

	for _, name := range report.Added {
		fmt.Fprintf(messages, "%s is new, so there is nothing to compare it with\n", name)
	}
	if compare.JSON {
		encoder := json.NewEncoder(data)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(append([]compat.Change{}, open...)); err != nil {
			return err
		}
	} else {
		for _, change := range open {
			fmt.Fprintln(messages, model.Finding{Position: change.Position, Message: change.Message()})
		}
	}
	printEach(messages, stale)

	old := strings.Join(compare.Old, " ")
	switch {
	case len(open) > 0:
		return fmt.Errorf("not compatible with %s: undo each change, or copy its line into the file that --acknowledged names", old)
	case len(stale) > 0:
		return fmt.Errorf("%s is out of date", compare.Acknowledged)
	}
	_, err = fmt.Fprintf(messages, "compatible with %s: %d compared, %d acknowledged\n", old, len(report.Compared), acknowledged)
	return err
}
