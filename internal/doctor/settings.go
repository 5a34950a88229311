package doctor

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"

	"hone/db"
	"hone/internal/server"
)

// ExamineConfig checks the settings that `hone serve` would run with.
func ExamineConfig(config server.Config) []Finding {
	var r report
	if err := errors.Join(config.Check(), config.Telemetry.Check()); err != nil {
		r.add(Fault, "%v", err)
	} else {
		r.add(OK, "the limits, origins and retention are valid")
	}
	secure := strings.HasPrefix(config.PublicURL, "https://")
	if !loopback(config.Listen) && !secure {
		r.add(Warning, "other machines can reach %s, and --public-url is not https; put a TLS proxy in front, or tokens travel in the clear", config.Listen)
	}
	if secure && len(config.Guard.TrustedProxies) == 0 {
		r.add(Warning, "a proxy is in front, but --trusted-proxies is empty, so all anonymous callers share one rate limit")
	}
	if address := config.Telemetry.MetricsListen; address != "" && !loopback(address) {
		r.add(Warning, "other machines can reach the metrics at %s, which take no token; keep that port private", address)
	}
	return r
}

func loopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}

// ExaminePostgres checks the settings of Postgres that Hone's promises rest on.
func ExaminePostgres(ctx context.Context, d *db.DB) ([]Finding, error) {
	p, err := d.Postgres(ctx)
	if err != nil {
		return nil, err
	}
	var r report
	r.add(OK, "Postgres %s answers, and its schema is this Hone's", p.Version)
	if p.Encoding != "UTF8" {
		r.add(Fault, "the database's encoding is %s; restore a backup into one that is UTF8", p.Encoding)
	}
	if !p.Fsync || !p.FullPageWrites || !p.SynchronousCommit {
		r.add(Warning, "a crash can lose what Hone has confirmed; turn on fsync, full_page_writes and synchronous_commit")
	}
	if p.LogsStatements {
		r.add(Warning, "Postgres's own log can get statements, with notes and transcripts in them; set log_min_error_statement to panic, and log_statement to none or ddl")
	}
	if p.MaxConnections < 2*p.PoolSize {
		r.add(Warning, "max_connections is %d, too few for two servers with %d each, as during an upgrade", p.MaxConnections, p.PoolSize)
	}
	if p.FailedJobs > 0 {
		r.add(Warning, "%d jobs failed for good; the server's log says why", p.FailedJobs)
	}
	return r, nil
}
