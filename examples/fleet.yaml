# yaml-language-server: $schema=../gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
values:
  models:
    compute:
      arch: x86_64
      firmware: uefi
      vendor: Supermicro
      memory: 256Gi
      disks:
        boot: {device: /dev/nvme0n1, size: 480G, type: nvme}
        scratch: {device: /dev/nvme1n1, size: 1920G, type: nvme}
      bmc: {secretName: bmc-login}

  networks:
    nodes: {cidr: 192.0.2.0/24, gateway: 192.0.2.1, nameservers: [192.0.2.53]}
    nodes6: {cidr: "2001:db8:1::/64", gateway: "2001:db8:1::1"}

  pools:
    workers:
      labels: {role: worker}
      instance:
        os: {distro: ubuntu, version: "24.04"}
        installDisk: boot

  machines:
    a1-u10:
      model: compute
      pool: workers
      attributes:
        serial: S100010
        location: {site: lab, rack: a1, unit: 10}
        interfaces:
          eth0: {mac: "02:00:00:a1:10:00"}
        bmc: {address: 198.51.100.10}
      instance:
        interfaces:
          eth0: {addresses: {nodes: 192.0.2.10}}

    a1-u12:
      model: compute
      pool: workers
      attributes:
        serial: S100012
        memory: 512Gi
        location: {site: lab, rack: a1, unit: 12}
        interfaces:
          eth0: {mac: "02:00:00:a1:12:00"}
          eth1: {mac: "02:00:00:a1:12:01"}
        bmc: {address: 198.51.100.12}
      instance:
        bootInterface: eth0
        bonds:
          bond0: {members: [eth0, eth1], mode: 802.3ad}
        interfaces:
          bond0: {addresses: {nodes: 192.0.2.12, nodes6: "2001:db8:1::12"}}
