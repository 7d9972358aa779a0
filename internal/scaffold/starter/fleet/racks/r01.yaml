# yaml-language-server: $schema=../../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
# These two machines are examples. Put yours in their place, with a file for each rack.
values:
  machines:
    r01-n01:
      model: compute
      pool: workers
      attributes:
        location: {site: lab, rack: r01, unit: 1}
        interfaces:
          eth0: {mac: "02:00:00:00:01:01"}
        bmc: {address: 198.51.100.11}
      instance:
        interfaces:
          eth0: {addresses: {nodes: 192.0.2.11}}

    r01-n02:
      model: compute
      pool: workers
      attributes:
        location: {site: lab, rack: r01, unit: 2}
        interfaces:
          eth0: {mac: "02:00:00:00:01:02"}
        bmc: {address: 198.51.100.12}
      instance:
        interfaces:
          eth0: {addresses: {nodes: 192.0.2.12}}
