// Package install tests the Template that installs a machine: what it renders, what its
// scripts do on a made-up machine, what cloud-init makes of that, and its life in a
// cluster. test/real has the real Tinkerbell render it.
package install
