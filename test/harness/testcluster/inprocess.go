package testcluster

import (
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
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
func startInProcess(tb testing.TB) (config *rest.Config, restart func()) {
	tb.Helper()
	etcdURL := startEtcd(tb)

	var routes atomic.Pointer[http.ServeMux]
	front, config := serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		current := routes.Load()
		if current == nil {
			panic(http.ErrAbortHandler)
		}
		current.ServeHTTP(w, r)
	}))
	// The server insists on a kube-apiserver to delegate to. It gets the front, and needs no answer from it.
	delegate := writeKubeconfig(tb, config)

	var tearDown func()
	start := func() {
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
		tearDown = sync.OnceFunc(server.TearDownFn)
		routes.Store(routesTo(tb, server.ClientConfig))
	}
	stop := func() {
		routes.Store(nil)
		front.CloseClientConnections()
		tearDown()
	}
	start()
	tb.Cleanup(stop)
	return config, func() { stop(); start() }
}

func routesTo(tb testing.TB, server *rest.Config) *http.ServeMux {
	tb.Helper()
	routes, proxy := http.NewServeMux(), proxyTo(tb, server)
	routes.Handle("/apis", groupList(tb, server))
	for _, prefix := range []string{"/apis/", "/openapi/", "/version", "/metrics", "/healthz", "/readyz"} {
		routes.Handle(prefix, proxy)
	}
	// Delegated reviews must not loop back into the server that asks for them.
	routes.Handle("/apis/authentication.k8s.io/", http.NotFoundHandler())
	routes.Handle("/apis/authorization.k8s.io/", http.NotFoundHandler())
	return routes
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
