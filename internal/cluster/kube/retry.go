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
	"k8s.io/client-go/rest"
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

// do sends a request until it gets a reply that counts. Repeating a write is
// safe, since each names the version that it replaces.
func (c *Client) do(ctx context.Context, request func() *rest.Request) ([]byte, error) {
	start := time.Now()
	var restarting time.Time
	backoff := wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 6}
	for {
		data, err := c.once(ctx, request())
		patience := busyPatience
		unreachable := errors.Is(err, ErrUnreachable)
		if unreachable && !c.reached.Load() {
			return nil, err
		}
		if unreachable || starting(err) {
			patience, restarting = restartPatience, time.Now()
		}
		// A server that has just started refuses everyone until it has read the roles.
		tooEarly := MissingPermission(err) != nil && time.Since(restarting) < busyPatience
		if !tooEarly && (!Transient(err) || time.Since(start) > patience) {
			return data, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(backoff.Step()):
		}
	}
}

func (c *Client) once(ctx context.Context, request *rest.Request) ([]byte, error) {
	result := request.Do(ctx)
	data, _ := result.Raw()
	err := result.Error()
	if _, replied := errors.AsType[*apierrors.StatusError](err); err == nil || replied {
		c.reached.Store(true)
		return data, err
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return nil, fmt.Errorf("%w at %s: %w", ErrUnreachable, c.host, err)
}
