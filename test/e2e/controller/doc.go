// Package controller tests `wrought controller`, as built, against a real API
// server. On a full server it runs under the RBAC that the module renders.
package controller
