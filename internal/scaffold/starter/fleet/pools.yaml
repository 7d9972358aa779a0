# yaml-language-server: $schema=../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
# A pool is what machines with one purpose share.
values:
  pools:
    workers:
      labels: {role: worker}
      instance:
        os: {distro: ubuntu, version: "24.04"}
        # An install erases this disk.
        installDisk: boot
        # sshKeys: [ssh-ed25519 AAAA...]
