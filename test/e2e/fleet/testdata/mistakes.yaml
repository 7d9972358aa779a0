values:
  models:
    twins: {disks: {r: {device: /dev/b}, s: {device: /dev/b}}}
  pools:
    leaky:
      labels: {wrought.dev/y: z}
      instance: {vendorData: PRIVATE KEY-----, tinkerbell: {hardware: {metadata: {instance: {crypted_root_password: x}}}}}
    unclosed: {instance: {userData: x, userDataTemplate: "{{ if .name }}"}}
    templated: {instance: {userDataTemplate: "#cloud-config\n{{ .labels.none }}"}}
  networks:
    jumbo: {cidr: 10.2.0.0/24, mtu: 9000}
    tiny: {cidr: "2001:db8::/64", mtu: 576}
    unreadable: {cidr: 1.2/3}
    prod: {cidr: 10.0.0.1/24, gateway: 10.0.0.0, ntp: ["::1"], routes: [{to: "1::1/64", via: 10.8.0.1}]}
  machines:
    "0o10": {model: none, pool: none, instance: {interfaces: {}}}
    a: &everything
      model: twins
      pool: leaky
      labels: {wrought.dev/x: z, v1alpha1.tinkerbell.org/ownerName: x}
      annotations: {action.timoni.sh/wait: x, wrought.dev/a: b}
      attributes:
        interfaces: {e0: {}, e1: {mac: "01:00:00:00:00:00"}}
        disks: {p: {device: /dev/a}, q: {device: /dev/a}}
        location: {rack: r, unit: 1, slot: a}
        bmc: {address: "1:::2", port: 8000, systemName: s, providers: [dell]}
      instance:
        id: a b
        bootNetwork: none
        userData: "#cloud-config\n\t- PRIVATE KEY----- AGE-SECRET-KEY-1"
        netboot: {ipxe: {url: "http://example.com/a", script: x}}
        bonds: {e0: {members: [none, none]}, empty: {}}
        interfaces: {none: {addresses: {none: 10.0.0.0, prod: 10.9.0.1}}, e1: {addresses: {prod: 10.0.0.255}}}
        tinkerbell:
          hardware:
            agentID: other
            bmcRef: {name: bmc-c}
            metadata: {instance: {userdata: PRIVATE KEY-----, ipxe_script_url: "http://a:b@example.com", ips: [{address: 10.0.0.7}]}}
          interfaces:
            none: {}
            e1: {dhcp: {hostname: c, boot_file_name: a, name_servers: ["1::1"]}, netboot: {rpi: {}, ipxe: {contents: x}}}
          machine:
            labels: {wrought.dev/a: b}
            connection: {providerOptions: {ipmitool: {port: 7000}, rpc: {request: {staticHeaders: {Cookie: [x]}}}}}
    b: *everything
    c:
      attributes: {bmc: {address: "https://10.0.0.255", providers: [ipmitool]}}
      instance: {id: "01:00:00:00:00:00", bootInterface: none, installDisk: none}
    d:
      pool: templated
      without: {disks: [none]}
      attributes:
        height: 2
        interfaces: {e0: {mac: "02:00:00:00:00:0d"}}
        disks: {p: {device: /dev/a, wwn: "0x5000C500A1B2C3D4"}}
        location: {rack: r, unit: 1}
        bmc: {address: d, mac: "01:00:00:00:00:00"}
      instance:
        preferredGateways: [none]
        bonds: {b: {members: [e0], lacpRate: fast}}
        interfaces: {e0: {dhcpClient: both}, b: {mtu: 1500, addresses: {jumbo: 10.2.0.9, tiny: "2001:db8::9"}}}
    e:
      attributes: {disks: {p: {wwn: naa.5000c500a1b2c3d4}}, location: {rack: r, unit: 2}}
      instance: {userDataTemplate: "{{ .nmae }}"}
