# As rendered by the release that leased a routed network before an untagged one.
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/spec: '{"attributes":{"interfaces":{"eth0":{"mac":"02:00:00:00:00:02"},"eth1":{"mac":"02:00:00:00:00:03"}}},"instance":{"bootInterface":"eth0","hostname":"second","id":"02:00:00:00:00:02","interfaces":{"eth0":{"addresses":{"install":{"address":"10.0.0.12","prefix":24}}},"eth1":{"addresses":{"backup":{"address":"10.2.0.12","prefix":24},"storage":{"address":"10.1.0.12","gateway":"10.1.0.1","prefix":24,"vlan":30}}}}}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: second
  namespace: metal
spec:
  agentID: "02:00:00:00:00:02"
  interfaces:
  - dhcp:
      hostname: second
      ip:
        address: 10.0.0.12
        family: 4
        netmask: 255.255.255.0
      lease_time: 86400
      mac: "02:00:00:00:00:02"
    disableDhcp: false
    netboot: {}
  - dhcp:
      hostname: second
      ip:
        address: 10.1.0.12
        family: 4
        gateway: 10.1.0.1
        netmask: 255.255.255.0
      lease_time: 86400
      mac: "02:00:00:00:00:03"
      vlan_id: "30"
    disableDhcp: false
    netboot: {}
  metadata:
    instance:
      hostname: second
      id: "02:00:00:00:00:02"
      ips:
      - address: 10.0.0.12
        family: 4
        netmask: 255.255.255.0
      - address: 10.1.0.12
        family: 4
        gateway: 10.1.0.1
        netmask: 255.255.255.0
      - address: 10.2.0.12
        family: 4
        netmask: 255.255.255.0
