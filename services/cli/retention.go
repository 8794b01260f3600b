package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"docsluice/services/review/retention"
)

func (a *app) retentionCommand() *cobra.Command {
	list := listing(a, "list", "List each type's retention period", []string{"TYPE", "KEPT", "SET BY"}, periodRow,
		func(ctx context.Context, s *site, n *node) ([]retention.Period, error) {
			return s.schedule(n).Periods(ctx)
		})
	set := &cobra.Command{
		Use: "set TYPE DAYS", Short: "Erase archived deliveries of a type after so many days; 0 keeps them for ever",
		Example: "  docsluice retention set resume 180", Args: cobra.ExactArgs(2),
		RunE: a.administer(func(ctx context.Context, s *site, n *node, args []string) error {
			days, err := strconv.Atoi(args[1])
			if err != nil {
				return exitError{fmt.Errorf("%q is not a number of days", args[1]), exitUsage}
			}
			period, err := s.schedule(n).Set(ctx, person(), args[0], days)
			if err != nil {
				return err
			}
			if days > 0 {
				fmt.Fprintf(a.stderr, "From %s, `run` erases what is older, for good.\n", period.Set.Add(retention.Grace).Format(timeLayout))
			}
			return printTable(a.stdout, [][]string{periodRow(period)})
		}),
	}
	return group("retention", "Say how long archived documents are kept", list, set)
}

func periodRow(p retention.Period) []string {
	if p.Days == 0 {
		return []string{p.Type, "for ever", p.By}
	}
	return []string{p.Type, count(p.Days, "day", "days"), p.By}
}
