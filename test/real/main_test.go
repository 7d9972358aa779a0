package real

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

// isolatedVariable tells the test binary that it runs in its own namespaces.
const isolatedVariable = "WROUGHT_TEST_ISOLATED"

// whyNotIsolated is nil only inside the namespaces.
var whyNotIsolated error

func TestMain(m *testing.M) {
	if os.Getenv(isolatedVariable) != "" {
		whyNotIsolated = raiseLoopback()
		os.Exit(m.Run())
	}
	if whyNotIsolated = findPrograms(); whyNotIsolated == nil {
		buildTools()
		status, err := runIsolated()
		if err == nil {
			os.Exit(status)
		}
		whyNotIsolated = fmt.Errorf("cannot make a network namespace: %w", err)
	}
	os.Exit(m.Run())
}

func findPrograms() error {
	for _, name := range []string{"tinkerbell", "capt"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s is not on PATH", name)
		}
	}
	return nil
}

// buildTools fills Go's caches while modules can still be downloaded.
func buildTools() {
	for _, tool := range []string{"wrought", "go.etcd.io/etcd/server/v3"} {
		if said, err := exec.Command("go", "-C", testtool.Root(), "tool", "-n", tool).CombinedOutput(); err != nil {
			log.Fatalf("building %s: %v\n%s", tool, err, said)
		}
	}
}
