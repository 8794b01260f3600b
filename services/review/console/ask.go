package console

import "docsluice/services/review/accounts"

func askForm(v *visit) error {
	if err := v.Person.Need(v.ctx(), accounts.Ask); err != nil {
		return err
	}
	return v.show("ask", nil)
}

// answer takes its question from a form's body, which keeps it out of the
// browser's history and a proxy's log.
func answer(v *visit) error {
	a, err := v.Person.Ask(v.ctx(), v.form("question"))
	if err != nil {
		return v.again(err, askForm)
	}
	return v.show("ask", a)
}
