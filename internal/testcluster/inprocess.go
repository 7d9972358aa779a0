package testcluster

import (
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
	servertesting "k8s.io/apiextensions-apiserver/pkg/cmd/server/testing"
	"k8s.io/apiserver/pkg/storage/etcd3/testserver"
	"k8s.io/client-go/rest"
)

const loopback = "127.0.0.1"

// startInProcess runs apiextensions-apiserver behind a small front that plays
// the aggregator's part: it lists the API groups, which REST mappers and kubectl
// ask for first, and passes everything else on.
func startInProcess(tb testing.TB) *rest.Config {
	tb.Helper()
	etcdURL := startEtcd(tb)

	routes := http.NewServeMux()
	front := httptest.NewUnstartedServer(routes)
	front.EnableHTTP2 = true
	front.Config.ErrorLog = log.New(io.Discard, "", 0)
	front.StartTLS()
	tb.Cleanup(func() {
		front.CloseClientConnections()
		front.Close()
	})
	config := &rest.Config{Host: front.URL}
	config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})

	// The server insists on a kube-apiserver to delegate to. It gets the front, and needs no answer from it.
	delegate := writeKubeconfig(tb, config)
	server, err := servertesting.StartTestServer(quietLogger{tb}, nil, []string{
		"--etcd-servers", etcdURL,
		"--authentication-skip-lookup",
		"--authentication-kubeconfig", delegate,
		"--authorization-kubeconfig", delegate,
		"--kubeconfig", delegate,
		"--enable-priority-and-fairness=false",
		"--disable-admission-plugins", "NamespaceLifecycle,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,ValidatingAdmissionPolicy,MutatingAdmissionPolicy",
	}, nil)
	if err != nil {
		tb.Fatalf("starting apiextensions-apiserver: %v", err)
	}
	tb.Cleanup(server.TearDownFn)

	proxy := proxyTo(tb, server.ClientConfig)
	routes.Handle("/apis", groupList(tb, server.ClientConfig))
	for _, prefix := range []string{"/apis/", "/openapi/", "/version", "/metrics", "/healthz", "/readyz"} {
		routes.Handle(prefix, proxy)
	}
	// Delegated reviews must not loop back into the server that asks for them.
	routes.Handle("/apis/authentication.k8s.io/", http.NotFoundHandler())
	routes.Handle("/apis/authorization.k8s.io/", http.NotFoundHandler())
	config.BearerToken = server.ClientConfig.BearerToken
	return config
}

func proxyTo(tb testing.TB, server *rest.Config) http.Handler {
	tb.Helper()
	target, err := url.Parse(server.Host)
	if err != nil {
		tb.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	if proxy.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(server)); err != nil {
		tb.Fatal(err)
	}
	return proxy
}

// startEtcd does not use testserver.NewTestConfig, which probes for ports on every interface.
func startEtcd(tb testing.TB) string {
	tb.Helper()
	urls := freeURLs(tb, 2)
	config := embed.NewConfig()
	config.Dir = tb.TempDir()
	config.UnsafeNoFsync = true
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	config.ListenClientUrls, config.AdvertiseClientUrls = urls[:1], urls[:1]
	config.ListenPeerUrls, config.AdvertisePeerUrls = urls[1:], urls[1:]
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	client := testserver.RunEtcd(tb, config)
	if err := client.Close(); err != nil {
		tb.Fatal(err)
	}
	return urls[0].String()
}

func freeURLs(tb testing.TB, count int) []url.URL {
	tb.Helper()
	urls := make([]url.URL, count)
	for i := range urls {
		listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
		if err != nil {
			tb.Fatal(err)
		}
		defer listener.Close()
		urls[i] = url.URL{Scheme: "http", Host: listener.Addr().String()}
	}
	return urls
}

// quietLogger keeps the server's failures and drops its progress notes.
type quietLogger struct{ testing.TB }

func (quietLogger) Logf(string, ...any) {}
