package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/cache"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
)

const cacheDirFlag = "cache-dir"

// valuesFlag is -f and --cache-dir, which every command that reads a fleet has.
type valuesFlag struct {
	paths []string
}

func (f *valuesFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.paths, "values", "f", nil, "a directory tree of values files, or else one file or - for stdin, which overlays what comes before it")
	cobra.CheckErr(cmd.MarkFlagRequired("values"))
	cobra.CheckErr(cmd.MarkFlagFilename("values", "yaml", "yml", "json", "cue"))
	cmd.PersistentFlags().String(cacheDirFlag, kubectlCacheDir(), "keep parsed files and rendered machines under `DIR` for the next run, or nowhere if it is empty")
}

func kubectlCacheDir() string {
	if dir := os.Getenv("KUBECACHEDIR"); dir != "" {
		return dir
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, clientcmd.RecommendedHomeDir, "cache")
	}
	return ""
}

// cacheOf returns the cache that --cache-dir names, or nil.
func cacheOf(cmd *cobra.Command) *cache.Cache {
	dir := cmd.Flag(cacheDirFlag).Value.String()
	if dir == "" {
		return nil
	}
	return cache.In(filepath.Join(dir, "wrought"))
}

func (f *valuesFlag) read(cmd *cobra.Command) (*values.Values, error) {
	go everydayGarbage.Keep(cmd.Context())
	fleet.Prepare()
	read, err := parallel.OrAbandon(cmd.Context(), func() (*values.Values, error) { return values.ReadCached(cacheOf(cmd), f.paths, cmd.InOrStdin()) })
	if err != nil {
		return nil, err
	}
	for _, note := range read.Notes {
		fmt.Fprintln(cmd.ErrOrStderr(), note)
	}
	return read, nil
}

// addNamespaceFlag adds -n to a command that reads no kubeconfig.
func addNamespaceFlag(cmd *cobra.Command, namespace *string) {
	cmd.Flags().StringVarP(namespace, "namespace", "n", "default", "the namespace of the objects")
}

// addOutputFlag adds -o. The first of its choices is the default.
func addOutputFlag(cmd *cobra.Command, output *string, choices ...string) {
	*output = choices[0]
	cmd.Flags().VarP(&choice{output, choices}, "output", "o", "the output format")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	choices []string
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return strings.Join(c.choices, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.choices, word) {
		return fmt.Errorf("use %s", strings.Join(c.choices, " or "))
	}
	*c.value = word
	return nil
}

// oneName takes the instance's name, as a command's only argument.
func oneName(cmd *cobra.Command, args []string) error {
	if len(args) > 1 && cmd.Flags().Changed("allow-in-use") {
		return fmt.Errorf("to name a machine, write --allow-in-use=%s, with the =", args[1])
	}
	if len(args) != 1 {
		return fmt.Errorf("%s takes one argument, the fleet's name: %s", cmd.Name(), cmd.UseLine())
	}
	return nil
}
