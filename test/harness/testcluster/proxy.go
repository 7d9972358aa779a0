package testcluster

import (
	"crypto/rand"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"k8s.io/client-go/rest"
)

// Intercept returns a kubeconfig whose requests go to handle, which may count,
// refuse or delay them, or pass them on to the cluster.
func (c *Cluster) Intercept(tb testing.TB, handle func(w http.ResponseWriter, r *http.Request, cluster http.Handler)) string {
	tb.Helper()
	cluster := proxyTo(tb, c.Config)
	_, config := serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, cluster) }))
	return writeKubeconfig(tb, config)
}

// serve serves handler to those who have the token in the config that it returns.
func serve(tb testing.TB, handler http.Handler) (*httptest.Server, *rest.Config) {
	token := rand.Text()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			http.Error(w, "Unauthorized", http.StatusUnauthorized)
			return
		}
		r.Header.Del("Authorization")
		handler.ServeHTTP(w, r)
	}))
	server.EnableHTTP2 = true
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	config := &rest.Config{Host: server.URL, BearerToken: token}
	config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return server, config
}

// proxyTo passes requests on with the server's credentials.
func proxyTo(tb testing.TB, server *rest.Config) http.Handler {
	tb.Helper()
	target, err := url.Parse(server.Host)
	if err != nil {
		tb.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	// A client must see a server that has gone as it would without the proxy.
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	if proxy.Transport, err = rest.TransportFor(server); err != nil {
		tb.Fatal(err)
	}
	return proxy
}
