package testcluster

import (
	"net/http"
	"time"
)

// patient repeats a request for as long as the server answers 503, as it does
// until a mutating policy knows a new kind.
type patient struct{ next http.RoundTripper }

func (p patient) RoundTrip(request *http.Request) (*http.Response, error) {
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		reply, err := p.next.RoundTrip(request)
		if err != nil || reply.StatusCode != http.StatusServiceUnavailable || time.Since(start) > time.Minute {
			return reply, err
		}
		_ = reply.Body.Close()
		if request = request.Clone(request.Context()); request.GetBody != nil {
			if request.Body, err = request.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}
