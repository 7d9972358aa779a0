package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPeersShareTheRowOfTheirCase(t *testing.T) {
	got := markdown(parse(`goos: linux
BenchmarkCUEVet/machines=10/by=wrought-2   	      20	  50000000 ns/op	        41.25 peak-MB
BenchmarkCUEVet/machines=10/by=other_tool-2 	       5	 125000000 ns/op	       120.5 peak-MB
BenchmarkCUEVet/machines=20/by=wrought-2   	       1	2000000000 ns/op
BenchmarkCUEVet/machines=20#01/by=wrought-2   	       1	9000000000 ns/op
BenchmarkCUEVet/machines=20#02/by=wrought-2   	       1	3000000000 ns/op
BenchmarkSync-2   	       1	1000000000 ns/op	3.000 writes
PASS`))
	want := `
### CUE Vet

| Case | Seconds | Peak memory and more | Peers |
|---|--:|---|---|
| machines=10 | 0.05 | 41.2 MB | other tool: 0.125 s, 120 MB (**2.50×**) |
| machines=20 | 3 |  |  |

### Sync

| Case | Seconds | Peak memory and more | Peers |
|---|--:|---|---|
|  | 1 | 3 writes |  |
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
