package access

import (
	"context"
	"slices"
	"time"

	"docsluice/pkg/audit"
	"docsluice/services/review/accounts"
	"docsluice/services/review/problem"
	"docsluice/services/review/retention"
)

// Accounts lists every account.
func (p Person) Accounts(ctx context.Context) ([]accounts.Account, error) {
	if err := p.Need(ctx, accounts.Administer); err != nil {
		return nil, err
	}
	return p.gate.Book.List(ctx)
}

// AddAccount returns the secret of the new account's one-time link.
func (p Person) AddAccount(ctx context.Context, a accounts.Account) (string, error) {
	if err := p.Need(ctx, accounts.Administer); err != nil {
		return "", err
	}
	secret, err := p.gate.Book.Add(ctx, p.Name, a)
	if err == nil && a.Has(accounts.HR) {
		p.alertHR(ctx)
	}
	return secret, err
}

// ChangeAccount alters an account, but lets no admin lock themselves out.
func (p Person) ChangeAccount(ctx context.Context, name string, c accounts.Change) (accounts.Account, error) {
	before, err := p.Accounts(ctx)
	if err != nil {
		return accounts.Account{}, err
	}
	if p.Is(name) && (c.Disabled != nil && *c.Disabled || c.Roles != nil && !slices.Contains(c.Roles, accounts.Admin)) {
		return accounts.Account{}, problem.Invalid("You can't disable your own account or give up your admin role. Ask another admin.")
	}
	a, err := p.gate.Book.Change(ctx, p.Name, name, c)
	if a.Has(accounts.HR) && err == nil && !isHR(before, name) {
		p.alertHR(ctx)
	}
	return a, err
}

// alertHR keeps an admin from quietly gaining sight of HR papers.
func (p Person) alertHR(ctx context.Context) {
	p.gate.Trail.Raise(ctx, audit.Alert{Kind: audit.PolicyChanged, Detail: "An account was given the HR reviewer's role. The audit trail names it."})
}

// NewLink returns the secret of a link that sets an account's password anew.
func (p Person) NewLink(ctx context.Context, name string) (string, error) {
	all, err := p.Accounts(ctx)
	if err != nil {
		return "", err
	}
	if p.Is(name) {
		return "", problem.Invalid("Change your own password on your account's page.")
	}
	secret, err := p.gate.Book.NewLink(ctx, p.Name, name)
	if err == nil && isHR(all, name) { // the admin could follow the link themselves
		p.gate.Trail.Raise(ctx, audit.Alert{Kind: audit.PolicyChanged, Detail: "An admin reset the password of an HR reviewer. The audit trail names both."})
	}
	return secret, err
}

func isHR(all []accounts.Account, name string) bool {
	return slices.ContainsFunc(all, func(a accounts.Account) bool { return a.Is(name) && a.Has(accounts.HR) })
}

// whose names the account whose tokens the person sees; for an admin, everyone.
func (p Person) whose() string {
	if p.May(accounts.Administer) {
		return ""
	}
	return p.Name
}

// Tokens lists the person's tokens; for an admin, everyone's.
func (p Person) Tokens(ctx context.Context) ([]accounts.Token, error) {
	return p.gate.Book.Tokens(ctx, p.whose())
}

// NewToken makes a token for the person's own account, and returns its secret.
func (p Person) NewToken(ctx context.Context, label string, days int) (string, error) {
	_, secret, err := p.gate.Book.NewToken(ctx, p.Name, p.Name, label, days)
	return secret, err
}

// Revoke deletes one of the tokens that the person can list.
func (p Person) Revoke(ctx context.Context, id string) error {
	return p.gate.Book.Revoke(ctx, p.Name, p.whose(), id)
}

// Period is a retention period with what it is about to erase.
type Period struct {
	retention.Period
	// Due counts the deliveries with papers of the type that expire within a day.
	Due int `json:"due"`
}

// Retention returns the period of every type.
func (p Person) Retention(ctx context.Context) ([]Period, error) {
	if err := p.Need(ctx, accounts.Administer); err != nil {
		return nil, err
	}
	periods, err := p.gate.Schedule.Periods(ctx)
	due := map[string]int{}
	for _, f := range retention.Due(p.gate.Catalogue, periods, time.Now().Add(retention.Grace)) {
		for _, docType := range f.Types {
			due[docType]++
		}
	}
	var all []Period
	for _, period := range periods {
		all = append(all, Period{period, due[period.Type]})
	}
	return all, err
}

// SetRetention sets a type's period; 0 days is for ever.
func (p Person) SetRetention(ctx context.Context, docType string, days int) (retention.Period, error) {
	if err := p.Need(ctx, accounts.Administer); err != nil {
		return retention.Period{}, err
	}
	return p.gate.Schedule.Set(ctx, p.Name, docType, days)
}
