// Package testmachine runs the install's scripts on a made-up machine, whose /dev, /sys
// and file systems are plain files in a temporary directory.
package testmachine

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wrought.dev/wrought/test/harness/testtool"
)

// Machine is a machine that runs the installer.
type Machine struct {
	// Root stands for its /.
	Root string
	// Address is the source of its requests, if that matters.
	Address string

	tb   testing.TB
	path string
}

// New returns a machine with no disk. It has BusyBox's commands, as the installer
// does, if that is on PATH.
func New(tb testing.TB) *Machine {
	tb.Helper()
	m := &Machine{Root: tb.TempDir(), tb: tb, path: os.Getenv("PATH")}
	if busybox, err := exec.LookPath("busybox"); err == nil {
		m.path = tb.TempDir()
		testtool.Run(tb, busybox, "--install", "-s", m.path)
	}
	m.Write("proc/cmdline", "console=tty0\n")
	return m
}

// Write writes a file, and makes its folders.
func (m *Machine) Write(path, content string) {
	m.tb.Helper()
	m.check(os.WriteFile(m.place(path), []byte(content), 0o600))
}

// Link makes a symbolic link.
func (m *Machine) Link(path, target string) {
	m.tb.Helper()
	m.check(os.Symlink(target, m.place(path)))
}

// Read returns a file, or nothing if there is none.
func (m *Machine) Read(path string) string {
	content, _ := os.ReadFile(filepath.Join(m.Root, path))
	return string(content)
}

func (m *Machine) place(path string) string {
	m.tb.Helper()
	path = filepath.Join(m.Root, path)
	m.check(os.MkdirAll(filepath.Dir(path), 0o700))
	return path
}

func (m *Machine) check(err error) {
	m.tb.Helper()
	if err != nil {
		m.tb.Fatal(err)
	}
}

// Sysfs are a disk's files in /sys/block.
type Sysfs map[string]string

// SCSI is a SATA or SAS disk, as Linux shows it.
func SCSI(serial, wwid string) Sysfs {
	return Sysfs{"device/vpd_pg80": fmt.Sprintf("\x00\x80\x00\x40%64s", serial), "device/wwid": wwid + "\n"}
}

// NVMe is a namespace of an NVMe disk.
func NVMe(serial, wwid string) Sysfs {
	return Sysfs{"device/serial": fmt.Sprintf("%-20s\n", serial), "wwid": wwid + "\n"}
}

// AddDisk adds a disk, whose device holds its name.
func (m *Machine) AddDisk(name string, files Sysfs) {
	m.tb.Helper()
	m.Write("dev/"+name, name)
	m.Write("sys/block/"+name+"/size", "0\n")
	for path, content := range files {
		m.Write("sys/block/"+name+"/"+path, content)
	}
}

// AddPartition gives a disk a partition. With files, it has a file system that can be mounted.
func (m *Machine) AddPartition(disk, name string, number int, files ...string) {
	m.tb.Helper()
	m.Write("sys/block/"+disk+"/"+name+"/partition", fmt.Sprintln(number))
	for _, file := range files {
		m.Write(name+"/"+file, "")
	}
}

// standIns replace the commands that need a kernel. A partition's files are in a folder of its name.
const standIns = `
mount() { shift $(($# - 2)); [ -d "$ROOT/${1##*/}" ] && ln -sn "$ROOT/${1##*/}" "$2"; }
umount() { rm "$1"; }
blockdev() { [ ! -e "$ROOT/busy" ]; }
sleep() { :; }
`

// Run runs the command of an action that is a script.
func (m *Machine) Run(command, environment []string) testtool.Result {
	m.tb.Helper()
	script := standIns
	if m.Address != "" {
		script += fmt.Sprintf("wget() { %q --bind-address=%s \"$@\"; }\n", testtool.OnPath(m.tb, "wget"), m.Address)
	}
	shell := command[:len(command)-1]
	if strings.Join(shell, " ") != "sh -euc" {
		m.tb.Fatalf("%q is no script", command)
	}
	args := append([]string{"-i"}, environment...)
	args = append(append(args, "PATH="+m.path, "ROOT="+m.Root), shell...)
	return testtool.Try(m.tb, "env", append(args, script+command[len(shell)])...)
}
