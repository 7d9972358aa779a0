apiVersion: v2
name: fleet
description: The peer of the benchmarks. It renders the module's objects from the same values, and checks nothing.
version: 0.0.0-devel
