values:
  models:
    twins: {disks: {r: {device: /dev/b}, s: {device: /dev/b}}}
  pools:
    leaky:
      labels: {wrought.dev/y: z}
      instance: {vendorData: PRIVATE KEY-----, tinkerbell: {hardware: {metadata: {instance: {crypted_root_password: x}}}}}
  networks:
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
