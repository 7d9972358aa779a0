# yaml-language-server: $schema=../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
values:
  networks:
    nodes:
      cidr: 192.0.2.0/24
      gateway: 192.0.2.1
      nameservers: [192.0.2.53]
    # For new machines: wrought add SHEET --network nodes --bmc-network bmc
    bmc:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
