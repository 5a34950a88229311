package auth

import (
	"cmp"
	"context"
	"crypto"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"

	"hone/model"
)

const (
	maxKeySetBytes = 1 << 20
	maxSubject     = 255
	// maxOutsideLife bounds how long the record of an outside token is kept.
	maxOutsideLife = 366 * 24 * time.Hour
	// clockSkew lets a token be used at once although its issuer's clock is ahead.
	// It gives none a longer life: the record's expiry is exact.
	clockSkew = 30 * time.Second
)

// publicKeyAlgorithms leaves out HMAC, under which a public key would be the secret.
var publicKeyAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

// IssuerConfig names an outside issuer whose tokens speak for agents. Its tags
// make it flags of `hone serve`.
type IssuerConfig struct {
	Issuer   string   `env:"ISSUER" help:"Accept agents' tokens whose iss claim is this." placeholder:"ISS"`
	JWKSURL  string   `name:"jwks-url" env:"JWKS_URL" help:"Where that issuer publishes its keys." placeholder:"URL"`
	Audience string   `env:"AUDIENCE" help:"The aud claim that its tokens must have." placeholder:"AUD"`
	Scopes   []string `default:"skill:read,skill:report" env:"SCOPES" help:"The most that its tokens may allow."`
	Project  string   `default:"default" env:"PROJECT" help:"Project that its tokens belong to."`
}

// Grant is what an outside issuer's verified token says.
type Grant struct {
	Project   string
	Identity  model.Identity
	Scopes    []model.Scope
	ExpiresAt time.Time
	// Digest names the token. It leaves out the signature, since one token can
	// have many that are valid, and revoking it must end them all.
	Digest []byte
}

// Admit returns the record of a Grant, making it when the token is first seen.
type Admit func(context.Context, Grant) (*model.Token, error)

type outsideIssuer struct {
	config IssuerConfig
	scopes []model.Scope
	keys   *keyring[crypto.PublicKey]
	admit  Admit
}

// Trust makes the Authenticator accept an outside issuer's tokens, if config
// names one. It must be called before the first Verify.
func (a *Authenticator) Trust(config IssuerConfig, admit Admit, log *slog.Logger) error {
	if config.Issuer+config.JWKSURL+config.Audience == "" {
		return nil
	}
	if config.Issuer == "" || config.Issuer == issuer || config.Audience == "" {
		return fmt.Errorf("an outside issuer needs --jwt-issuer (other than %q), --jwt-jwks-url and --jwt-audience", issuer)
	}
	if err := cmp.Or(checkSecureURL("--jwt-jwks-url", config.JWKSURL), model.CheckName("--jwt-project", config.Project)); err != nil {
		return err
	}
	outside := &outsideIssuer{config: config, admit: admit}
	for _, text := range config.Scopes {
		scope, err := model.ParseScope(text)
		if err != nil {
			return model.Blame("--jwt-scopes", err)
		}
		outside.scopes = append(outside.scopes, scope)
	}
	outside.keys = newKeyring(time.Second, func(ctx context.Context) (map[string]crypto.PublicKey, error) {
		keys, err := FetchKeys(ctx, config.JWKSURL)
		if err != nil {
			log.Warn("cannot read the outside issuer's keys", "error", err)
			return nil, model.Errorf(model.CodeUnavailable, "the keys of the token's issuer cannot be read; try again")
		}
		return keys, nil
	})
	a.outside = outside
	return nil
}

// claimed reports whether a JWT says that it is the issuer's. The issuer may be nil.
func (o *outsideIssuer) claimed(text string) bool {
	if o == nil {
		return false
	}
	var claims jwt.RegisteredClaims
	_, _, err := jwt.NewParser().ParseUnverified(text, &claims)
	return err == nil && claims.Issuer == o.config.Issuer
}

// parse verifies a JWT and returns the row that stands for it.
func (o *outsideIssuer) parse(ctx context.Context, text string) (Claims, error) {
	var claims struct {
		jwt.RegisteredClaims
		Scope jwt.ClaimStrings `json:"scope"`
		SCP   jwt.ClaimStrings `json:"scp"`
	}
	_, err := verify(ctx, o.keys, text, &claims, jwt.WithValidMethods(publicKeyAlgorithms),
		jwt.WithIssuer(o.config.Issuer), jwt.WithAudience(o.config.Audience), jwt.WithLeeway(clockSkew))
	if err != nil {
		return Claims{}, err
	}
	named := strings.Fields(strings.Join(append(claims.Scope, claims.SCP...), " "))
	scopes := slices.DeleteFunc(slices.Clone(model.AllScopes), func(scope model.Scope) bool {
		return !slices.Contains(o.scopes, scope) || !slices.Contains(named, string(scope))
	})
	switch {
	case model.RequireText("sub", claims.Subject, maxSubject) != nil:
		return Claims{}, model.Errorf(model.CodeUnauthenticated, "the token needs a sub claim of up to %d characters", maxSubject)
	case time.Until(claims.ExpiresAt.Time) > maxOutsideLife:
		return Claims{}, model.Errorf(model.CodeUnauthenticated, "the token must expire within a year")
	case len(scopes) == 0:
		return Claims{}, model.Errorf(model.CodeUnauthenticated, "the token's scope claim has none of %s", model.JoinScopes(o.scopes))
	}
	digest := sha256.Sum256([]byte(text[:strings.LastIndexByte(text, '.')]))
	token, err := o.admit(ctx, Grant{
		Project: o.config.Project, Scopes: scopes, ExpiresAt: claims.ExpiresAt.Time, Digest: digest[:],
		Identity: model.Identity{Kind: model.AccountKindAgent, Issuer: claims.Issuer, Subject: claims.Subject},
	})
	if err != nil {
		return Claims{}, err
	}
	// The verdict lapses before the token may, since the issuer can withdraw its key.
	return Claims{ProjectID: token.ProjectID, ID: token.ID, ExpiresAt: time.Now().Add(keyringAge)}, nil
}

// FetchKeys returns, by id, the keys at a JWKS URL that can verify a signature.
func FetchKeys(ctx context.Context, address string) (map[string]crypto.PublicKey, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return nil, errors.New(res.Status)
	}
	var set struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(io.LimitReader(res.Body, maxKeySetBytes)).Decode(&set); err != nil {
		return nil, err
	}
	keys := map[string]crypto.PublicKey{}
	for _, raw := range set.Keys {
		// RFC 7517 has a reader pass over keys of a kind that it does not know.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" {
			keys[key.KeyID] = key.Key
		}
	}
	return keys, nil
}

// checkSecureURL refuses an address whose answers could be changed on the way.
func checkSecureURL(flag, text string) error {
	if parsed, err := url.Parse(text); err == nil && parsed.Host != "" {
		address, _ := netip.ParseAddr(parsed.Hostname())
		if parsed.Scheme == "https" || parsed.Scheme == "http" && (address.IsLoopback() || parsed.Hostname() == "localhost") {
			return nil
		}
	}
	return model.Invalid(flag, "must be an https URL, or an http one on this machine")
}
