// Docsluice carries documents from a mailbox to an archive share, and holds for
// a person what must not reach a model, the share or the outside.
package main

import (
	"os"

	"docsluice/services/cli"
)

func main() { os.Exit(cli.Main()) }
