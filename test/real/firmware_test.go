package real

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/insomniacslk/dhcp/dhcpv4"
	"github.com/insomniacslk/dhcp/iana"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

type dhcpMode string

const (
	reservation dhcpMode = "reservation"
	proxy       dhcpMode = "proxy"
	autoProxy   dhcpMode = "auto-proxy"
)

var dhcpModes = []dhcpMode{reservation, proxy, autoProxy}

// sentinel is a machine that Smee always answers. It shows when Smee has caught
// up, without which silence would prove nothing.
const (
	sentinelMAC = "02:ff:ff:ff:ff:ff"
	sentinel    = `{apiVersion: tinkerbell.org/v1alpha1, kind: Hardware, metadata: {name: sentinel}, spec: {interfaces: [
  {dhcp: {mac: "` + sentinelMAC + `", ip: {address: 198.19.2.1, netmask: 255.255.255.0}}, netboot: {allowPXE: true}}]}}`
)

// firmware boots from one of the lab's Smees.
type firmware struct {
	*fleet
	smee *tinkerbell
}

// firmware returns once Smee knows all that has been written so far.
func (f *fleet) firmware(mode dhcpMode) firmware {
	f.t.Helper()
	l := f.lab
	if l.smees[mode] == nil || !l.smees[mode].running() {
		l.smees[mode] = l.startTinkerbell(f.t, l.owner, besideCore("--enable-tink-server=false", "--dhcp-mode="+string(mode))...)
	}
	w := firmware{f, l.smees[mode]}
	l.marks++
	mark := fmt.Sprintf("echo mark %d.", l.marks)
	l.cluster.Namespace(f.t, labNamespace).Update(Tinkerbell, "sentinel", tester, func(o *Object) {
		Set(&Object{Object: Field(o, "spec", "interfaces", 0).(map[string]any)}, mark, "netboot", "ipxe", "contents")
	})
	Eventually(f.t, "whether Smee has caught up", func() bool { return strings.Contains(w.script(sentinelMAC).Body, mark) }, true)
	return w
}

func (w firmware) script(mac string) page {
	w.t.Helper()
	script := get(w.t, nil, w.smee.url("/ipxe/script/"+mac+"/auto.ipxe"))
	w.smee.mustRun(w.t)
	return script
}

// ask sends a PXE client's message from each MAC, and returns the answers by MAC.
func (w firmware) ask(kind dhcpv4.MessageType, macs ...string) map[string]*dhcpv4.DHCPv4 {
	w.t.Helper()
	// Smee answers to where a message came from, so no broadcast is needed.
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.ParseIP(w.smee.address)})
	must(w.t, err)
	defer conn.Close()
	for _, mac := range slices.Concat(macs, []string{sentinelMAC}) {
		_, err := conn.WriteToUDP(w.pxeMessage(kind, mac), &net.UDPAddr{IP: net.ParseIP(w.smee.address), Port: dhcpv4.ServerPort})
		must(w.t, err)
	}

	// The sentinel asked last, so any other answer is close behind its own.
	const patience, silence = 30 * time.Second, 400 * time.Millisecond
	answers := map[string]*dhcpv4.DHCPv4{}
	buffer := make([]byte, 4096)
	for start := time.Now(); len(answers) <= len(macs); {
		must(w.t, conn.SetReadDeadline(time.Now().Add(silence)))
		n, err := conn.Read(buffer)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			w.smee.mustRun(w.t)
			if answers[sentinelMAC] != nil {
				break
			}
			if time.Since(start) < patience {
				continue
			}
		}
		must(w.t, err)
		answer, err := dhcpv4.FromBytes(buffer[:n])
		must(w.t, err)
		answers[answer.ClientHWAddr.String()] = answer
	}
	delete(answers, sentinelMAC)
	return answers
}

func (w firmware) pxeMessage(kind dhcpv4.MessageType, mac string) []byte {
	address, err := net.ParseMAC(mac)
	must(w.t, err)
	message, err := dhcpv4.New(dhcpv4.WithHwAddr(address), dhcpv4.WithMessageType(kind),
		dhcpv4.WithOption(dhcpv4.OptClassIdentifier("PXEClient:Arch:00007:UNDI:003001")),
		dhcpv4.WithOption(dhcpv4.OptClientArch(iana.EFI_X86_64)),
		dhcpv4.WithGeneric(dhcpv4.OptionClientNetworkInterfaceIdentifier, []byte{1, 3, 1}))
	must(w.t, err)
	return message.ToBytes()
}

// offered returns the address that each MAC is offered, for those that get an answer.
func (w firmware) offered(macs ...string) map[string]string {
	w.t.Helper()
	addresses := map[string]string{}
	for mac, offer := range w.ask(dhcpv4.MessageTypeDiscover, macs...) {
		addresses[mac] = offer.YourIPAddr.String()
	}
	return addresses
}

// netboot is how far a port gets towards the installer.
type netboot struct{ OfferedIPXE, ServedScript bool }

var (
	bootsInstaller = netboot{true, true}
	bootsFromDisk  = netboot{}
)

func (w firmware) netboot(mac string) netboot {
	w.t.Helper()
	offer := w.ask(dhcpv4.MessageTypeDiscover, mac)[mac]
	return netboot{offer != nil && strings.HasSuffix(offer.BootFileName, "ipxe.efi"), w.script(mac).Status == http.StatusOK}
}

// expectBoot fails unless a port boots as wanted in each of some DHCP modes.
func (f *fleet) expectBoot(mac string, want netboot, modes ...dhcpMode) {
	f.t.Helper()
	for _, mode := range modes {
		Equal(f.t, fmt.Sprintf("the boot of %s in %s mode", mac, mode), f.firmware(mode).netboot(mac), want)
	}
}
