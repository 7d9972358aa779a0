# yaml-language-server: $schema=../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
# A model is the hardware that many machines share.
values:
  models:
    compute:
      arch: x86_64
      firmware: uefi
      memory: 256Gi
      disks:
        boot: {device: /dev/nvme0n1, size: 480G}
      # The Secret has the keys username and password. Create it beside the machines, not in Git.
      bmc: {secretName: bmc-login}
