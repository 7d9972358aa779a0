package benchmark

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"wrought.dev/wrought/test/harness/testfleet"
	"wrought.dev/wrought/test/harness/testtool"
)

// repository is a fleet in Git, as a file to a rack, with a cache that lasts.
type repository struct {
	b          *testing.B
	dir, cache string
	edits      int
}

func newRepository(b *testing.B, s shape, machines int, output string) *repository {
	r := &repository{b: b, dir: testfleet.Dir(b, s.fleet(machines, output), "yaml"), cache: b.TempDir()}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "fleet"}} {
		testtool.Run(b, "git", append([]string{"-C", r.dir}, args...)...)
	}
	return r
}

// edit gives the first machines of a rack serials that they have never had.
func (r *repository) edit(machines int) {
	path := filepath.Join(r.dir, "r0001.yaml")
	text, err := os.ReadFile(path)
	if err == nil {
		r.edits++
		err = os.WriteFile(path, bytes.Replace(text, []byte("serial: "), fmt.Appendf(nil, "serial: E%d-", r.edits), machines), 0o600)
	}
	if err != nil {
		r.b.Fatal(err)
	}
}

// measure times a command after each edit of so many machines, once it has filled the cache.
func (r *repository) measure(name string, edited int, args ...string) {
	r.b.Run(name, func(b *testing.B) {
		wrought, args := testtool.Built(b, "wrought"), append(args, "-f", r.dir, "--cache-dir", r.cache)
		testtool.Run(b, wrought, args...)
		testtool.MeasureAfter(b, func() { r.edit(edited) }, 0, wrought, args...)
	})
}

// Helm has no cache, and reads the fleet from one file.
func BenchmarkAfterEdit(b *testing.B) {
	for _, s := range shapes {
		for _, output := range []string{"wrought", "tinkerbell"} {
			b.Run(fmt.Sprintf("fleet=%s/output=%s/machines=5000", s.name, output), func(b *testing.B) {
				r := newRepository(b, s, 5000, output)
				r.measure("by=build", 1, "build", "dc1")
				r.measure("by=vet", 1, "vet")
				by(b, "build_without_a_cache", "wrought", "build", "dc1", "-f", r.dir, "--cache-dir=")
				byHelm(b, testfleet.File(b, s.fleet(5000, output), "yaml"))
			})
		}
	}
}

func BenchmarkDailyWork(b *testing.B) {
	sheet := []byte("Service Tag,NIC1 MAC,NIC2 MAC,NIC3 MAC,NIC4 MAC,Rack,U\n")
	for i := range testfleet.RackSize {
		sheet = fmt.Appendf(sheet, "NEW%[1]d,0200AA0000%02[1]X,0200AA0001%02[1]X,0200AA0002%02[1]X,0200AA0003%02[1]X,new,%[2]d\n", i, i+1)
	}
	for _, c := range []struct {
		shape                shape
		model, pool, network string
	}{{plain, "r650", "workers", "prod"}, {varied, "model0", "pool0", "r0000-v4"}} {
		for _, machines := range []int{300, 10000} {
			b.Run(fmt.Sprintf("fleet=%s/machines=%d", c.shape.name, machines), func(b *testing.B) {
				r := newRepository(b, c.shape, machines, "tinkerbell")
				r.measure("command=get-one", 0, "get", "machines", "02:00:00:00:00:2a")
				r.measure("command=get-racks", 0, "get", "racks", "-o", "svg")
				r.measure("command=diff-a-rack", testfleet.RackSize, "diff", "--base", "HEAD")
				r.measure("command=add-a-rack", 0, "add", testtool.WriteFile(b, "sheet.csv", sheet), "--model", c.model, "--pool", c.pool, "--network", c.network)
			})
		}
	}
}
