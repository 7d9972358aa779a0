package real

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

// labNetwork is set aside for tests (RFC 2544). Machines have addresses in
// 198.18.0.0/16, and servers in 198.19.0.0/16.
const labNetwork = "198.19.0.1/15"

var (
	secrets   = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	workflows = Tinkerbell.GroupVersion().WithResource("workflows")
	bmcJobs   = BMC.GroupVersion().WithResource("jobs")
)

// lab is the API server and the programs that all scenarios share.
type lab struct {
	owner   *testing.T
	cluster *Cluster
	wrought string

	// core is all of Tinkerbell but Smee, which has a process for each DHCP
	// mode, so that a crash there fails only the check that caused it.
	core       *tinkerbell
	smees      map[dhcpMode]*tinkerbell
	provider   *process
	controller *process

	// servers, fleets and marks count what has been made, to give each a new name.
	servers, fleets, marks int
}

func startLab(t *testing.T) *lab {
	l := &lab{
		owner:   t,
		cluster: StartFull(t, "--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true"),
		wrought: testtool.Built(t, "wrought"),
		smees:   map[dhcpMode]*tinkerbell{},
	}
	// Rufio looks at a BMC every half hour by default.
	l.core = l.startTinkerbell(t, t, "--enable-smee=false", "--rufio-power-check-interval=2s")
	l.cluster.Namespace(t, labNamespace).Create(Tinkerbell, tester, sentinel)
	l.startProvider(t)
	l.startController(t)
	return l
}

// newAddress returns an address for a server, which can then keep its usual ports.
func (l *lab) newAddress() string {
	l.servers++
	return fmt.Sprint("198.19.1.", l.servers)
}

// tinkerbell is a process of Tinkerbell, with some of its services.
type tinkerbell struct {
	*process
	address string
}

func (l *lab) startTinkerbell(t, owner *testing.T, flags ...string) *tinkerbell {
	t.Helper()
	server := &tinkerbell{address: l.newAddress()}
	args := append(strings.Fields(fmt.Sprintf(`--public-ipv4=%[1]s --bind-address=%[1]s --dhcp-bind-addr=%[1]s --dhcp-bind-interface=lo
		--ipxe-http-script-osie-url=http://%[1]s:7173 --enable-secondstar=false --enable-ui=false
		--syslog-enabled=false --tftp-server-enabled=false`, server.address)), "--backend-kube-config="+l.cluster.Kubeconfig)
	server.process = startProcess(t, owner, server.url("/readyz"), nil, testtool.OnPath(t, "tinkerbell"), append(args, flags...)...)
	return server
}

// besideCore are the flags of a further process, which leaves the controllers
// and the CRDs to the core.
func besideCore(flags ...string) []string {
	return append(flags, "--enable-tink-controller=false", "--enable-rufio-controller=false", "--enable-tootles=false", "--enable-crd-migrations=false")
}

func (s *tinkerbell) url(path string) string {
	return "http://" + s.address + ":7080" + path
}

// labNamespace holds what belongs to no scenario.
const labNamespace = "lab"

// startController installs Wrought's CRD and RBAC, and runs the controller with those rights.
func (l *lab) startController(t *testing.T) {
	values := testtool.WriteFile(t, "setup.yaml", []byte("values: {controller: {image: example.com/wrought:1}}"))
	testtool.Run(t, l.wrought, "apply", "setup", "-n", labNamespace, "--kubeconfig", l.cluster.Kubeconfig, "--cache-dir", t.TempDir(), "-f", values)
	health := l.newAddress() + ":8081"
	l.controller = startProcess(t, t, "http://"+health+"/readyz", nil, l.wrought, "controller", "--kubeconfig", l.cluster.Kubeconfig,
		"--as", "system:serviceaccount:"+labNamespace+":wrought-controller", "--health-probe-bind-address", health)
}
