package real

import (
	"io"
	"net"
	"net/http"
	"testing"
	"time"
)

// page is an answer over HTTP. Its status is 0 if there was none.
type page struct {
	Status int
	Body   string
}

// get fetches a page from a source address, or from any if that is nil.
func get(t *testing.T, source net.IP, url string) page {
	t.Helper()
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: source}}
	client := http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}}
	response, err := client.Get(url)
	if err != nil {
		return page{Body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return page{response.StatusCode, string(body)}
}
