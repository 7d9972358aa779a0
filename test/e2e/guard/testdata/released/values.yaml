# Machines that the release e87afb0 rendered otherwise. Beside this file is what its
# `wrought build dc1 -n metal --kube-version 1.34.3` printed for each output.
values:
  installCRD: false
  networks:
    prod: {cidr: 10.16.0.0/20, gateway: 10.16.0.1, nameservers: [10.0.0.53], vlan: 100}
    plain: {cidr: 10.17.0.0/24}
    storage: {cidr: "2001:db8:5::/64"}
  pools:
    two-ports:
      instance: {bootInterface: eth0, os: {distro: ubuntu}, userData: from Git}
  machines:
    ipv6-port:
      pool: two-ports
      attributes:
        firmware: bios
        interfaces: {eth0: {mac: "02:00:00:00:00:01"}, eth1: {mac: "02:00:00:00:01:01"}}
        bmc: {address: "2001:db8:9::1"}
      instance:
        interfaces: {eth0: {addresses: {prod: 10.16.0.11}}, eth1: {addresses: {storage: "2001:db8:5::11"}}}
    bond:
      pool: two-ports
      attributes:
        interfaces: {eth0: {mac: "02:00:00:00:00:02"}, eth1: {mac: "02:00:00:00:01:02"}}
        bmc: {address: 10.100.0.2, systemName: one}
      instance:
        bonds: {bond0: {members: [eth0, eth1]}}
        interfaces: {bond0: {addresses: {prod: 10.16.0.12, storage: "2001:db8:5::12"}}}
    always:
      attributes:
        interfaces: {eth0: {mac: "02:00:00:00:00:03"}}
        bmc: {address: 10.100.0.3}
      instance: {netboot: {policy: always}}
    # This one was leased its tagged network.
    tagged:
      attributes:
        interfaces: {eth0: {mac: "02:00:00:00:00:04"}}
      instance:
        interfaces: {eth0: {addresses: {prod: 10.16.0.14, plain: 10.17.0.14}}}
