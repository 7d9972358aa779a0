// Package agreement holds the differential tests of cuegen. Each object goes
// to the API server's own code, to the generated CUE and to the generated JSON
// Schema, and their verdicts must agree.
package agreement
