package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// busyPatience is how long a request is retried after a 429 or most 5xx.
	busyPatience = 8 * time.Second
	// restartPatience is how long a server that has gone may take to come back
	// and be ready.
	restartPatience = time.Minute
)

// ErrUnreachable marks the error of a request that got no reply.
var ErrUnreachable = errors.New("cannot reach the cluster")

// Transient reports whether err says nothing about the request itself: there
// was no reply, or a 429 or a 5xx.
func Transient(err error) bool {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		code := status.ErrStatus.Code
		return code == http.StatusTooManyRequests || code >= http.StatusInternalServerError && !UnknownField(err) || starting(err)
	}
	return errors.Is(err, ErrUnreachable)
}

// UnknownField reports whether an apply was refused for a field that the CRD lacks.
func UnknownField(err error) bool {
	return apierrors.IsInternalError(err) && strings.Contains(err.Error(), "field not declared in schema")
}

// starting reports whether a reply is that of a server that has just started.
func starting(err error) bool {
	return apierrors.IsServiceUnavailable(err) || apierrors.IsForbidden(err) && strings.Contains(err.Error(), "not yet ready to handle request")
}

// retry sends a request until it gets a reply that counts. Repeating a write is
// safe, since each names the version that it replaces.
func retry[T any](ctx context.Context, c *Client, send func() (T, error)) (T, error) {
	start := time.Now()
	var restarting time.Time
	backoff := wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 6}
	for {
		reply, err := send()
		err = c.classify(ctx, err)
		patience := busyPatience
		unreachable := errors.Is(err, ErrUnreachable)
		if unreachable && !c.reached.Load() {
			return reply, err
		}
		if unreachable || starting(err) {
			patience, restarting = restartPatience, time.Now()
		}
		// A server that has just started refuses everyone until it has read the roles.
		tooEarly := MissingPermission(err) != nil && time.Since(restarting) < busyPatience
		if !tooEarly && (!Transient(err) || time.Since(start) > patience) {
			return reply, err
		}
		select {
		case <-ctx.Done():
			return reply, ctx.Err()
		case <-time.After(backoff.Step()):
		}
	}
}

// classify marks an error that is no reply from the server.
func (c *Client) classify(ctx context.Context, err error) error {
	if _, replied := errors.AsType[*apierrors.StatusError](err); err == nil || replied {
		c.reached.Store(true)
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("%w at %s: %w", ErrUnreachable, c.host, err)
}
