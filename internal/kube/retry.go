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
	// busyPatience is how long a request is retried after a 429 or a 5xx.
	busyPatience = 8 * time.Second
	// restartPatience is how long a server that has gone may take to come back.
	restartPatience = 30 * time.Second
)

// unknownField is in the 500 with which an apply of a field that the CRD lacks is refused.
const unknownField = "field not declared in schema"

// ErrUnreachable marks the error of a request that got no reply.
var ErrUnreachable = errors.New("cannot reach the cluster")

// Transient reports whether err says nothing about the request itself: there
// was no reply, or a 429 or a 5xx.
func Transient(err error) bool {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		code := status.ErrStatus.Code
		return code == http.StatusTooManyRequests || code >= http.StatusInternalServerError && !strings.Contains(err.Error(), unknownField)
	}
	return errors.Is(err, ErrUnreachable)
}

// do sends a request until it gets a reply that counts. Repeating a write is
// safe, since each names the version that it replaces.
func (c *Client) do(ctx context.Context, request func() *rest.Request) ([]byte, error) {
	start := time.Now()
	backoff := wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 6}
	for {
		data, err := c.once(ctx, request())
		patience := busyPatience
		if errors.Is(err, ErrUnreachable) {
			if !c.reached.Load() {
				return nil, err
			}
			patience = restartPatience
		}
		if !Transient(err) || time.Since(start) > patience {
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
