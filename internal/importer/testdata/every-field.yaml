# Every field of Hardware and of Rufio's Machine, state included.
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  name: full
  namespace: metal
  labels: {type: cp, example.com/empty: ""}
  annotations: {example.com/note: "first line\n  second: line \n\n"}
spec:
  agentID: 6f1c2b1e-0000-4000-8000-000000000009
  auto: {enrollmentEnabled: false}
  bmcRef: {apiGroup: bmc.tinkerbell.org, kind: Machine, name: full-bmc}
  disks: [{device: /dev/sdz}, {device: /dev/sdb}, {device: /dev/disk/by-id/wwn-0x5000}]
  interfaces:
    - disableDhcp: false
      isoboot: {sourceISO: "http://example.com/installer.iso"}
      dhcp:
        arch: aarch64
        uefi: false
        mac: "02:00:00:00:00:09"
        hostname: full.example.com
        iface_name: eno1
        domain_name: example.com
        ip: {address: 10.0.0.9, netmask: 255.255.255.0, gateway: 10.0.0.1, family: 4}
        lease_time: 600
        name_servers: [10.0.0.54, 10.0.0.53]
        time_servers: [10.0.0.123]
        vlan_id: "12"
        tftp_server_name: 10.0.0.69
        boot_file_name: other.efi
        classless_static_routes: [{destination_descriptor: 10.9.0.0/16, router: 10.0.0.2}]
      netboot:
        allowPXE: true
        allowWorkflow: true
        ipxe: {url: "http://example.com/auto.ipxe", binary: snp.efi}
        osie: {baseURL: "http://example.com/boot", kernel: vmlinuz, initrd: initrd, kernelParams: [quiet, a=b]}
        pxelinux: {config: "default local\n"}
        rpi: {serialNum: "0123", firmwarePath: rpi4, configTxt: "arm_64bit=1\n"}
    - disableDhcp: true
      dhcp:
        arch: riscv64
        mac: "02:00:00:00:00:01"
        hostname: full-storage
        ip: {address: "2001:db8::9", gateway: "fe80::1", family: 6}
        vlan_id: 1200,13
      netboot:
        ipxe: {contents: "#!ipxe\nexit\n", binary: snp.efi}
  metadata:
    state: in_use
    bonding_mode: 4
    custom:
      preinstalled_operating_system_version: {distro: a, image_tag: b, os_slug: c, slug: d, version: "1.10"}
      private_subnets: [10.0.0.0/8]
    facility: {facility_code: "ams1 console=ttyS0", plan_slug: large, plan_version_slug: v2}
    manufacturer: {id: "7", slug: acme}
    instance:
      state: provisioned
      id: 6f1c2b1e-0000-4000-8000-000000000009
      hostname: full.example.com
      allow_pxe: true
      always_pxe: false
      crypted_root_password: $6$salt$notARealHash
      ipxe_script_url: http://example.com/other.ipxe
      network_ready: true
      rescue: false
      userdata: ""
      ssh_keys: ["ssh-ed25519 AAAA console\n"]
      tags: ["yes", "010", "a: b"]
      operating_system: {distro: ubuntu, image_tag: latest, os_slug: u, slug: ubuntu_24_10, version: "24.10"}
      ips:
        - {address: 192.0.2.9, netmask: 255.255.255.0, gateway: 192.0.2.1, family: 4, public: true, management: false}
        - {address: 10.0.0.9}
      storage:
        disks:
          - {device: /dev/sdz, wipe_table: true, partitions: [{label: ROOT, number: 1, size: 0, start: 2048, type_guid: "8300"}]}
        raid: [{name: md0, level: "1", devices: [/dev/sdb1, /dev/sda1], spare: 0}]
        filesystems:
          - mount:
              device: /dev/sdz1
              format: ext4
              point: /
              create: {force: true, options: [-L, ROOT]}
              files: [{path: /etc/motd, contents: "\n\thello\r\n", mode: 420, uid: 0, gid: 0}]
  references:
    site: {group: example.com, version: v1, resource: sites, namespace: metal, name: ams1}
  resources: {cpu: "8", memory: 64Gi}
  tinkVersion: 3
  userData: "#cloud-config\nhostname: \"é😀\"\n"
  vendorData: ""
---
apiVersion: bmc.tinkerbell.org/v1alpha1
kind: Machine
metadata:
  name: full-bmc
  namespace: metal
  labels: {type: bmc}
  annotations: {example.com/firmware: "7.10"}
spec:
  connection:
    host: https://bmc.example.com
    port: 6230
    insecureTLS: true
    authSecretRef: {name: shared, namespace: secrets}
    providerOptions:
      preferredOrder: [Gofish]
      homeassistant: {switchEntityID: switch.full, powerOperationDelaySeconds: 2}
      intelAMT: {hostScheme: https, port: 16993}
      ipmitool: {cipherSuite: "17", port: 6230}
      redfish: {port: 8443, systemName: one, useBasicAuth: true}
      rpc:
        consumerURL: https://example.com/rpc
        logNotificationsDisabled: true
        experimental: {customRequestPayload: '{"a": {}}', dotPath: .a}
        hmac: {prefixSigDisabled: true, secrets: {sha256: [{name: signing, namespace: metal}]}}
        request:
          httpContentType: application/json
          httpMethod: POST
          staticHeaders: {X-Site: [ams1]}
          timestampFormat: "2006-01-02"
          timestampHeader: X-Time
        signature: {appendAlgoToHeaderDisabled: true, headerName: X-Signature, includedPayloadHeaders: [X-Time]}
