package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"docsluice/pkg/outcome"
	"docsluice/pkg/role"
	"docsluice/services/review"
)

// longList is the length beyond which a table is of no use to read.
const longList = 1000

func (a *app) listCommand() *cobra.Command {
	var asJSON, all bool
	var route string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List every delivery with its route",
		Example: `  docsluice list --route refuse
  docsluice list --json | jq -r '.documents[].path'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if route != "" && !slices.Contains(outcome.Routes(), outcome.Route(route)) {
				return exitError{errors.New("--route must be archive, quarantine, refuse or ignore"), exitUsage}
			}
			return a.asReview(cmd.Context(), func(s *site, n *node) error {
				if queued, _, _ := n.store.Entries().Backlog(cmd.Context()); queued > 0 {
					defer fmt.Fprintf(a.stderr, "%d more in the queue, with no route yet.\n", queued)
				}
				state, err := n.store.State(cmd.Context(), role.Outcomes)
				if err != nil {
					return err
				}
				var after uint64
				if state.Msgs > longList && !all && !asJSON && route == "" {
					after = state.LastSeq - longList
					defer fmt.Fprintf(a.stderr, "These are the latest of %d; --all lists them all.\n", state.Msgs)
				}
				return printItems(a.stdout, s.desk(n).Since(cmd.Context(), after), outcome.Route(route), asJSON)
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON line for each delivery")
	cmd.Flags().BoolVar(&all, "all", false, "don't cut a long table to its latest lines")
	cmd.Flags().StringVar(&route, "route", "", "list only this route")
	return cmd
}

// printItems lists the deliveries of one route or, for none, all of them.
func printItems(w io.Writer, items iter.Seq2[review.Item, error], route outcome.Route, asJSON bool) error {
	encode, flush := jsonLines(w)
	rows := [][]string{{"TRACE", "RECEIVED", "FILE", "ROUTE", "WHERE OR WHY"}}
	for item, err := range items {
		switch {
		case err != nil:
		case route != "" && item.Route != route:
		case asJSON:
			err = encode(item.Line())
		default:
			rows = append(rows, []string{
				item.Trace.Short(), item.Received.Local().Format(timeLayout), item.Name, string(item.Route), whereOrWhy(item.Outcome),
			})
		}
		if err != nil {
			return errors.Join(err, flush())
		}
	}
	switch {
	case asJSON:
		return flush()
	case len(rows) == 1:
		_, err := fmt.Fprintln(w, "Nothing to list.")
		return err
	}
	return printTable(w, rows)
}
