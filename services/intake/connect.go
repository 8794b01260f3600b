package intake

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"docsluice/pkg/inbound"
)

const (
	dialTimeout = 20 * time.Second
	// answerTimeout is how long a server may be silent when it owes an answer.
	answerTimeout = time.Minute
)

func tlsConfig(a inbound.Account) (*tls.Config, error) {
	config := &tls.Config{ServerName: a.Host, MinVersion: tls.VersionTLS12}
	if a.CAFile == "" {
		return config, nil
	}
	pem, err := os.ReadFile(a.CAFile)
	if err != nil {
		return nil, fmt.Errorf("ca_file: %w", err)
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(pem) {
		return nil, errors.New("ca_file: holds no certificate; it must be PEM text with a BEGIN CERTIFICATE line")
	}
	return config, nil
}

// connect returns a connection that is logged in, and that ends with ctx.
func (m *IMAP) connect(ctx context.Context) (*connection, error) {
	address := net.JoinHostPort(m.account.Host, strconv.Itoa(m.account.Port))
	raw, err := (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("the mail server cannot be reached; check host and port: %w", err)
	}
	c := &connection{wire: &wire{Conn: raw}, news: make(chan struct{}, 1)}
	c.wire.allowSilence(answerTimeout)
	c.release = context.AfterFunc(ctx, func() { raw.Close() })
	if err = m.secure(c); err == nil {
		err = m.logIn(ctx, c.client)
	}
	if err != nil {
		c.release()
		raw.Close()
		return nil, err
	}
	return c, nil
}

// secure sets up TLS and the client on top of it.
func (m *IMAP) secure(c *connection) (err error) {
	options := &imapclient.Options{
		TLSConfig:             m.tls,
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: c.announce},
	}
	if m.account.Security == inbound.StartTLS {
		c.client, err = imapclient.NewStartTLS(c.wire, options)
	} else {
		encrypted := tls.Client(c.wire, m.tls)
		if err = encrypted.Handshake(); err == nil {
			c.client = imapclient.New(encrypted, options)
			err = c.client.WaitGreeting()
		}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the mail server's certificate is not trusted; check host, or name its authority in ca_file: %w", err)
	}
	if err != nil {
		return fmt.Errorf("no encrypted IMAP connection came about; check port and security: %w", err)
	}
	return nil
}

func (m *IMAP) logIn(ctx context.Context, client *imapclient.Client) error {
	credential, err := m.credential(ctx)
	if err != nil {
		return err
	}
	if m.tokens != nil {
		err = client.Authenticate(xoauth2{user: m.account.User, token: credential})
	} else {
		err = client.Login(m.account.User, credential).Wait()
	}
	if isRefusal(err) {
		return fmt.Errorf("the mail server refused the login; %s: %w", m.account.LoginHint(), withoutText(err))
	}
	if err != nil {
		return withoutText(err)
	}
	return m.introduce(client)
}

// introduce sends what servers expect between the login and the first folder.
func (m *IMAP) introduce(client *imapclient.Client) error {
	// The client spells folder names in UTF-8 once a server offers IMAP4rev2,
	// but the server reads them so only after being told.
	if client.Caps().Has(imap.CapIMAP4rev2) {
		if _, err := client.Enable(imap.CapIMAP4rev2).Wait(); err != nil && !isRefusal(err) {
			return withoutText(err)
		}
	}
	// NetEase refuses to open a folder for a client that has not said who it is.
	if client.Caps().Has(imap.CapID) || m.account.Preset == "163" {
		if _, err := client.ID(&imap.IDData{Name: "docsluice", Version: "1", Vendor: "docsluice"}).Wait(); err != nil && !isRefusal(err) {
			return withoutText(err)
		}
	}
	return nil
}

// credential returns the password, or a new access token.
func (m *IMAP) credential(ctx context.Context) (string, error) {
	if m.tokens != nil {
		return m.tokens.access(ctx)
	}
	password, err := m.account.Password.Read()
	if err != nil {
		return "", fmt.Errorf("password: %w", err)
	}
	return password, nil
}

// wire replaces the IMAP client's read deadlines by one on silence. The client
// would wait for ever for an answer to begin, yet give up on a large mail that
// is still arriving over a slow line.
type wire struct {
	net.Conn
	silence atomic.Int64
}

func (w *wire) allowSilence(d time.Duration) {
	w.silence.Store(int64(d))
	w.extend()
}

func (w *wire) extend() {
	// This fails only on a closed connection, which the next read reports.
	_ = w.Conn.SetReadDeadline(time.Now().Add(time.Duration(w.silence.Load())))
}

func (w *wire) Read(p []byte) (int, error) {
	w.extend()
	return w.Conn.Read(p)
}

func (*wire) SetReadDeadline(time.Time) error { return nil }
