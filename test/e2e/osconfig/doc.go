// Package osconfig tests what the installed OS is given: its network config, against
// the real netplan and cloud-init, and its user data.
package osconfig
