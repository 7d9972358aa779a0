// Package guard tests that no route hurts a machine in use: `wrought apply`, Timoni,
// and the controller behind Flux or Argo CD.
package guard
