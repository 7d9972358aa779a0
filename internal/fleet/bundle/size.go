package bundle

import (
	"fmt"
	"strings"

	"wrought.dev/wrought/internal/fleet/values"
)

const (
	// budget is what one copy of an instance may take, so that two copies fill
	// five eighths of a Secret.
	budget = 320 << 10
	// fullRack is about how many machines a rack's instance should have room for.
	fullRack = 64
	// inventoryEntry is what Timoni stores for an object besides its name.
	inventoryEntry = 130
	// objectsPerMachine are Tinkerbell's Hardware and a BMC.
	objectsPerMachine = 2
)

// storedSize is an upper bound on what Timoni stores for an instance.
func storedSize(instance Instance) int {
	size := textSize(instance.Values(), 0)
	for _, name := range instance.Machines {
		size += objectsPerMachine * (inventoryEntry + len(name))
	}
	return size
}

// textSize is an upper bound on the size of a value as indented, aligned CUE
// inside a JSON string.
func textSize(value any, depth int) int {
	line := len(`\n`) + depth*len(`\t`)
	switch value := value.(type) {
	case values.Tree:
		size, widest := line+len("{}"), 0
		for key, field := range value {
			widest = max(widest, len(key))
			size += line + len(`\t\"\": `) + textSize(field, depth+1)
		}
		return size + widest*len(value)
	case []any:
		size := line + len("[]")
		for _, item := range value {
			size += line + len(`\t,`) + textSize(item, depth+1)
		}
		return size
	case string:
		size := len(`\"\"`) + len(value)
		for _, r := range value {
			switch {
			case r == '\n':
				size += line
			case r == '"', r == '\\', r == '\t':
				size += len(`\\\`)
			case r < ' ', r > '~', strings.ContainsRune("<>&", r):
				size += len(`\\u0000`)
			}
		}
		if strings.Contains(value, "\n") {
			size += 2 * (line + len(`\"\"`))
		}
		return size
	}
	return len(fmt.Sprint(value))
}
