// Package benchmark times the commands that need no cluster, as users run them
// and beside their peers. The command in ./table runs the benchmarks of all
// packages and prints the figures behind docs/performance.md.
package benchmark
