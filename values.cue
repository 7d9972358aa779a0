// Timoni lays the files given with -f over this one. docs/fleet.md tells what
// they hold.
package main

values: {}
