package source

import "strings"

// CutScheme splits a BMC's address after its http:// or https://, if it has one.
func CutScheme(address string) (scheme, host string) {
	for _, scheme := range []string{"http://", "https://"} {
		if host, found := strings.CutPrefix(address, scheme); found {
			return scheme, host
		}
	}
	return "", address
}

// IsUsualPort says whether Rufio reaches a BMC on a port without being told.
func IsUsualPort(port int64) bool { return port == 0 || port == 443 || port == 623 }
