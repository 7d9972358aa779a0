package main

import "github.com/spf13/cobra"

func newAddCommand() *cobra.Command {
	return &cobra.Command{Use: "add", Hidden: true}
}
