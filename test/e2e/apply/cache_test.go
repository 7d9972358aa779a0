package apply

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

// cachedSlices counts the cache's entries, none of which may show user data.
func cachedSlices(r *Rig) int {
	r.TB.Helper()
	paths, err := filepath.Glob(filepath.Join(r.CacheDir, "wrought", "*", "*-d"))
	Equal(r.TB, "listing the cache", err, nil)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		Equal(r.TB, "reading the cache", err, nil)
		Equal(r.TB, "user data in "+path, strings.Contains(string(content), "join-secret"), false)
	}
	return len(paths)
}

func TestTheCacheChangesNoPlan(t *testing.T) {
	r := New(t, startWithTinkerbell(t), "wrought", 200)
	r.Pool().UserData = JoinSecret
	r.Apply()
	before := cachedSlices(r)
	r.Settled()
	Equal(t, "the entries after an unchanged plan", cachedSlices(r), before)
	r.Machine(0).Instance.Tags = []schemas.Text{"new"}
	r.Expect(0, "plan", "1 to change")
	Equal(t, "the entries after an edit to one machine", cachedSlices(r), before+1)

	for _, step := range []struct {
		edit   func()
		status int
		want   string
	}{
		{func() { r.Values.Models["r650"].Disks["os"] = schemas.Disk{Device: "/dev/sdz"} }, 0, "/dev/sdz"},
		{func() { r.Values.Networks["prod"].Nameservers[0] = "10.9.9.9" }, 0, "10.9.9.9"},
		{func() { r.Values.PartOf = "other" }, 0, `"other"`},
		{func() { r.Values.Output = "tinkerbell" }, 0, "400 to create"},
		// The other machine's slice comes from the cache.
		{func() { r.Machine(199).Attributes.Serial = r.Machine(0).Attributes.Serial }, 1, "is also on " + N(0)},
	} {
		step.edit()
		cached, afresh := r.Expect(step.status, "plan", step.want), r.Expect(step.status, "plan --cache-dir=", step.want)
		if step.status == 0 { // findings name a file that is new each time
			Equal(t, "the plan", cached, afresh)
		}
	}
}
