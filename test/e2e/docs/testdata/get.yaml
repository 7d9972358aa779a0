# Machines that the simple case of a template or an inventory gets wrong.
values:
  networks:
    nodes: {cidr: 192.0.2.0/24}
    nodes6: {cidr: "2001:db8::/32"}
    storage: {cidr: 203.0.113.0/24}
  pools: {gpu.large-v2: {}}
  models: {r650: {location: {site: ams-1}}}
  machines:
    bare: {instance: {id: bare}}
    "no":
      outOfService: "{{ 6 * 7 }} fans"
      attributes:
        serial: "0123"
        assetTag: "="
        interfaces: {eth0: {mac: "12:00:00:00:00:01"}}
        bmc: {address: "https://198.51.100.1", mac: "02:00:00:00:0b:01", secretName: login}
      instance: {interfaces: {eth0: {addresses: {nodes: 192.0.2.1}, dhcp: false}}}
    two-links:
      pool: gpu.large-v2
      model: r650
      attributes:
        location: {rack: a1}
        interfaces: {eth0: {mac: "02:00:00:00:02:00"}, eth1: {mac: "02:00:00:00:02:01"}, eth2: {mac: "02:00:00:00:02:02"}, eth3: {mac: "02:00:00:00:02:03"}}
      instance:
        hostname: web
        bootInterface: eth0
        bonds: {bond0: {members: [eth1, eth2]}}
        interfaces:
          eth0: {addresses: {nodes: 192.0.2.2, nodes6: "2001:db8::2"}}
          bond0: {addresses: {storage: 203.0.113.2}}
          eth3: {mtu: 9000}
