package server

import (
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/game"
)

// maxLimiterKeys bounds a limiter's memory against a flood of addresses.
const maxLimiterKeys = 100_000

type limiters struct {
	messages, chat, invites, replays, requests, signups, logins, guesses, codes *limiter
	tournaments                                                                 *limiter
	exports                                                                     *limiter
	webhookTests                                                                *limiter
	reports                                                                     *limiter
	// log keeps what any client can cause from flooding the log.
	log *limiter
}

func newLimiters(settings Settings) limiters {
	limit := func(what string, r Rate) *limiter {
		if settings.NoRateLimits {
			return nil
		}
		return newLimiter(what, r)
	}
	return limiters{
		messages: limit("messages", settings.MessageRate), chat: limit("chat messages", settings.ChatRate),
		replays: limit("replays", settings.ReplayRate), requests: limit("requests from your address", settings.RequestRate),
		signups: limit("sign-ups from your address", settings.SignupRate),
		logins:  limit("logins from your address", settings.LoginRate), guesses: limit("wrong passwords", settings.GuessRate),
		invites:      limit("challenges and friend requests", settings.InviteRate),
		codes:        limit("wrong room codes from your address", settings.CodeRate),
		exports:      limit("downloads of your data", settings.ExportRate),
		webhookTests: limit("tests of your webhook", settings.WebhookTestRate),
		tournaments:  limit("changes to tournaments", settings.TournamentRate),
		reports:      limit("reports", settings.ReportRate),
		log:          newLimiter("", Rate{10, time.Minute}),
	}
}

// limiter is a token bucket for each key. A nil one allows everything.
type limiter struct {
	rate    Rate
	refusal error

	mutex sync.Mutex
	// A bucket that goes unused for a period is full, and so is forgotten: each
	// period, recent becomes older.
	recent, older map[string]*rate.Limiter
	rotatedAt     time.Time
}

func newLimiter(what string, r Rate) *limiter {
	return &limiter{rate: r, refusal: &engine.Refusal{
		Code:    game.CodeRateLimited,
		Message: fmt.Sprintf("too many %s: the limit is %d in %v", what, r.Count, r.Period),
	}}
}

func (l *limiter) bucket(key string, now time.Time) *rate.Limiter {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if now.Sub(l.rotatedAt) > l.rate.Period || len(l.recent) >= maxLimiterKeys {
		l.recent, l.older, l.rotatedAt = map[string]*rate.Limiter{}, l.recent, now
	}
	bucket := l.recent[key]
	if bucket == nil {
		bucket = l.older[key]
		if bucket == nil {
			bucket = rate.NewLimiter(rate.Limit(float64(l.rate.Count)/l.rate.Period.Seconds()), l.rate.Count)
		}
		l.recent[key] = bucket
	}
	return bucket
}

// take spends one of a key's allowance, or returns the refusal.
func (l *limiter) take(key string) error {
	if l == nil {
		return nil
	}
	if now := time.Now(); !l.bucket(key, now).AllowN(now, 1) {
		return l.refusal
	}
	return nil
}

// check is take for what only counts if it fails: it spends nothing, and charge
// follows a failure.
func (l *limiter) check(key string) error {
	if l == nil {
		return nil
	}
	if now := time.Now(); l.bucket(key, now).TokensAt(now) < 1 {
		return l.refusal
	}
	return nil
}

// charge may take a bucket below zero, since several attempts can pass check at once.
func (l *limiter) charge(key string) {
	if l != nil {
		now := time.Now()
		l.bucket(key, now).ReserveN(now, 1)
	}
}
