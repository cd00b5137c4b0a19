// Coinbot solves, plays and teaches the game of coins in a line, on Discord, on
// Slack and in a terminal. Run "coinbot help" for its commands.
package main

import (
	"context"
	"fmt"
	"os"
	_ "time/tzdata" // classes have time zones, and a container or Windows has no database of them

	"github.com/spf13/cobra"
)

func main() {
	if err := rootCommand().ExecuteContext(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "coinbot:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "coinbot",
		Short:         "Solve, play and teach the game of coins in a line",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(chatCommand())
	return root
}
