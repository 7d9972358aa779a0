package tinkerbell

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"wrought.dev/wrought/schemas"
)

func TestRoundedSizeAdmitsItsOriginal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		gigabytes := 2 + random.Int64N(1<<random.IntN(16))
		bytes, unit, suffix := gigabytes*1e9, int64(1<<30), "GB"
		if bytes >= 1<<40 {
			unit, suffix = 1<<40, "TB"
		}
		seen := roundedUp(fmt.Sprint((bytes+unit-1)/unit, suffix))
		size := func(factor int64) schemas.Size { return schemas.Size(fmt.Sprint(factor*gigabytes, "G")) }
		if !seen.Admits(size(1), 0) || seen.Admits(size(2), 0) {
			t.Fatalf("%s must admit %s, and not %s", seen.Text, size(1), size(2))
		}
	}
}
