// Package nodeupdate is an example of cuegen on an API with two versions and a
// conversion webhook.
//
// The API is the one with which Bottlerocket's update operator
// (https://github.com/bottlerocket-os/bottlerocket-update-operator) steps a node
// through an OS update. That operator is written in Rust. The Go types here
// yield the same CRD, apart from descriptions and titles, so they could take it
// over without a change in any cluster.
package nodeupdate

//go:generate go tool controller-gen object paths=./v1;./v2
//go:generate go tool cuegen -o gen ./v1 ./v2
