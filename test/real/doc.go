// Package real tests Wrought against the real Tinkerbell and its Cluster API
// provider. It runs when tinkerbell and capt are on PATH, KUBEBUILDER_ASSETS
// names an API server and a network namespace can be made.
//
// Tinkerbell serves DHCP, so the test binary runs itself again in a network
// namespace that has only a loopback interface. The tests play the machines:
// their firmware, their installer's agent and their BMCs.
//
// Subtests are named route/scenario/check, and each can be run alone:
//
//	go test ./test/real -run TestReal/controller/provider
package real
