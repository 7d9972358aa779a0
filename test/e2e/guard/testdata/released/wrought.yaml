apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: always
  namespace: metal
spec:
  attributes:
    bmc:
      address: 10.100.0.3
    interfaces:
      eth0:
        mac: "02:00:00:00:00:03"
  instance:
    bootInterface: eth0
    hostname: always
    id: "02:00:00:00:00:03"
    netboot:
      policy: always
---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: bond
  namespace: metal
spec:
  attributes:
    bmc:
      address: 10.100.0.2
      systemName: one
    interfaces:
      eth0:
        mac: "02:00:00:00:00:02"
      eth1:
        mac: "02:00:00:00:01:02"
  instance:
    bonds:
      bond0:
        members:
        - eth0
        - eth1
    bootInterface: eth0
    hostname: bond
    id: "02:00:00:00:00:02"
    interfaces:
      bond0:
        addresses:
          prod:
            address: 10.16.0.12
            gateway: 10.16.0.1
            nameservers:
            - 10.0.0.53
            prefix: 20
            vlan: 100
          storage:
            address: 2001:db8:5::12
            prefix: 64
    netboot:
      policy: onDemand
    os:
      distro: ubuntu
    userData: from Git
---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: ipv6-port
  namespace: metal
spec:
  attributes:
    bmc:
      address: 2001:db8:9::1
    firmware: bios
    interfaces:
      eth0:
        mac: "02:00:00:00:00:01"
      eth1:
        mac: "02:00:00:00:01:01"
  instance:
    bootInterface: eth0
    hostname: ipv6-port
    id: "02:00:00:00:00:01"
    interfaces:
      eth0:
        addresses:
          prod:
            address: 10.16.0.11
            gateway: 10.16.0.1
            nameservers:
            - 10.0.0.53
            prefix: 20
            vlan: 100
      eth1:
        addresses:
          storage:
            address: 2001:db8:5::11
            prefix: 64
    netboot:
      policy: onDemand
    os:
      distro: ubuntu
    userData: from Git
---
apiVersion: wrought.dev/v1beta1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: tagged
  namespace: metal
spec:
  attributes:
    interfaces:
      eth0:
        mac: "02:00:00:00:00:04"
  instance:
    bootInterface: eth0
    hostname: tagged
    id: "02:00:00:00:00:04"
    interfaces:
      eth0:
        addresses:
          plain:
            address: 10.17.0.14
            prefix: 24
          prod:
            address: 10.16.0.14
            gateway: 10.16.0.1
            nameservers:
            - 10.0.0.53
            prefix: 20
            vlan: 100
    netboot:
      policy: onDemand
---
