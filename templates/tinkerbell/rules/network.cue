package rules

// networkConfig holds the installed OS's network, for a Workflow to copy to the disk.
// It follows from the carried spec, so the guard need not look at it.
Keys: networkConfig: "wrought.dev/network-config"
