# As rendered by the release that leased a routed network before an untagged one.
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/spec: '{"attributes":{"interfaces":{"eth0":{"mac":"02:00:00:00:00:01"}}},"instance":{"bootInterface":"eth0","hostname":"boot","id":"02:00:00:00:00:01","interfaces":{"eth0":{"addresses":{"install":{"address":"10.0.0.11","prefix":24},"public":{"address":"192.0.2.11","gateway":"192.0.2.1","prefix":24,"vlan":20}}}}}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: boot
  namespace: metal
spec:
  agentID: "02:00:00:00:00:01"
  interfaces:
  - dhcp:
      hostname: boot
      ip:
        address: 192.0.2.11
        family: 4
        gateway: 192.0.2.1
        netmask: 255.255.255.0
      lease_time: 86400
      mac: "02:00:00:00:00:01"
      vlan_id: "20"
    disableDhcp: false
    netboot: {}
  metadata:
    instance:
      hostname: boot
      id: "02:00:00:00:00:01"
      ips:
      - address: 192.0.2.11
        family: 4
        gateway: 192.0.2.1
        netmask: 255.255.255.0
      - address: 10.0.0.11
        family: 4
        netmask: 255.255.255.0
