// Package fleet tests the module end to end: through wrought, CUE and Timoni,
// and into a real API server.
package fleet
