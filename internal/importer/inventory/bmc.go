package inventory

import (
	"net"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// CutScheme splits a BMC's address after its http:// or https://, if it has one.
func CutScheme(address string) (scheme, host string) {
	for _, scheme := range []string{"http://", "https://"} {
		if host, found := strings.CutPrefix(address, scheme); found {
			return scheme, host
		}
	}
	return "", address
}

// BareHost is a BMC's address without its scheme and brackets.
func BareHost(address string) string {
	_, host := CutScheme(address)
	return strings.ToLower(strings.Trim(host, "[]"))
}

// IsUsualPort says whether a BMC is reached on a port that the values do not name.
func IsUsualPort(port int64) bool { return port == 0 || port == 443 || port == 623 }

// SetBMCAddress gives a BMC its address, less any credentials in it.
func (d *Draft) SetBMCAddress(bmc, address *document.Node) {
	bmc.Put(address, "address")
	scheme, host := CutScheme(address.Text())
	if at := strings.LastIndex(host, "@"); at >= 0 {
		d.Reportf(address, finding.Path{"spec", "connection", "host"}, finding.Secret, "holds a user name or password, which is left out; put it in the BMC's Secret")
		host = host[at+1:]
		address.Raw = scheme + host
	}
	if _, _, err := net.SplitHostPort(host); (err == nil || strings.Contains(host, "/")) && !strings.Contains(host, "://") {
		d.Reportf(address, finding.Path{"attributes", "bmc", "address"}, finding.InvalidValue,
			"has a port or a path, with which no driver of Rufio can connect; remove it, and give a port as bmc.port")
		d.Explained[address] = true
	}
}

// BMCName is the default name of the object of a machine's BMC.
func BMCName(machine string) string { return "bmc-" + machine }

// SecretName is the default name of the Secret of a machine's BMC.
func SecretName(machine string) string { return BMCName(machine) + "-auth" }

// SetSecretName names a BMC's Secret, unless the name is the default.
func (d *Draft) SetSecretName(bmc, name *document.Node) {
	if name.Text() != "" && name.Text() != SecretName(d.Key) {
		bmc.Put(name, "secretName")
	}
}
