// Package apply tests plan, apply and status, as built, against a real API server.
package apply
