package main

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/engine"
)

func solveCommand() *cobra.Command {
	var asJSON, judge bool
	var number string
	cmd := rowCommand(&cobra.Command{
		Use:   "solve",
		Short: "Say who wins a row of up to 10^8 coins, and how",
		Example: `  coinbot solve 18 20 15 30 10 14
  coinbot solve --json -5 3
  coinbot solve --judge --print total < input.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			answer, ok := bareAnswers[number]
			switch {
			case !ok:
				return fmt.Errorf("--print is %q, but must be total or margin", number)
			case judge:
				return solveContest(cmd, args, answer)
			case asJSON:
				return solveQuietly(cmd, args, writeJSON)
			case number != "":
				return solveQuietly(cmd, args, func(w io.Writer, row engine.Row) error {
					_, err := fmt.Fprintln(w, answer(engine.BestTotals(row)))
					return err
				})
			}
			return describe(cmd, args, bot.DescribeSolution)
		},
	})
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print the whole solution as one JSON object")
	flags.BoolVar(&judge, "judge", false, "read a count and then that many coins as a stream, and print only the verdict")
	flags.StringVar(&number, "print", "", "print only player 1's `total|margin`")
	cmd.MarkFlagsMutuallyExclusive("json", "judge")
	cmd.MarkFlagsMutuallyExclusive("json", "print")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("print", cobra.FixedCompletions([]string{"total", "margin"}, cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

// bareAnswers holds what judges expect, by the value of --print.
var bareAnswers = map[string]func(engine.Totals) any{
	"":       func(t engine.Totals) any { return t.Verdict() },
	"total":  func(t engine.Totals) any { return t.First },
	"margin": func(t engine.Totals) any { return t.Margin() },
}

func solveContest(cmd *cobra.Command, args []string, answer func(engine.Totals) any) error {
	totals, err := withInput(cmd, args, func(r io.Reader) (engine.Totals, error) { return engine.SolveContest(r, maxCoins) })
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), answer(totals))
	return err
}

// solveQuietly writes for a program, so what was assumed goes to standard error.
func solveQuietly(cmd *cobra.Command, args []string, write func(io.Writer, engine.Row) error) error {
	reading, err := withInput(cmd, args, readRow)
	if err != nil {
		return err
	}
	for _, note := range reading.Notes {
		cmd.PrintErrln(note)
	}
	return write(cmd.OutOrStdout(), reading.Row)
}

// writeJSON streams, where encoding/json would hold the longest row twice more.
func writeJSON(out io.Writer, row engine.Row) error {
	s := engine.Solve(row)
	var moves []string
	for _, end := range s.BestMoves {
		moves = append(moves, strconv.Quote(end.String()))
	}
	w := bufio.NewWriterSize(out, 64<<10)
	before := `{"coins":[`
	for i := range row.Len() {
		if _, err := w.Write(strconv.AppendInt(append(w.AvailableBuffer(), before...), row.At(i), 10)); err != nil {
			return err
		}
		before = ","
	}
	fmt.Fprintf(w, `],"verdict":"%s","first":%d,"second":%d,"margin":%d,"best_moves":[%s],"line":"%s"}`+"\n",
		s.Verdict(), s.Totals.First, s.Totals.Second, s.Totals.Margin(), strings.Join(moves, ","), s.Line)
	return w.Flush()
}
