apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  annotations:
    action.timoni.sh/prune: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: wrought-keep-state.metal.dc1
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector:
      matchLabels:
        instance.timoni.sh/name: dc1
        instance.timoni.sh/namespace: metal
    resourceRules:
    - apiGroups:
      - tinkerbell.org
      apiVersions:
      - v1alpha1
      operations:
      - UPDATE
      resources:
      - hardware
      scope: '*'
  mutations:
  - jsonPatch:
      expression: |-
        object.?spec.?interfaces.orValue([]).transformList(n, i,
          has(i.netboot) && !has(i.netboot.allowPXE) && i.?dhcp.?mac.hasValue() && variables.stateful.exists(o, o.dhcp.mac == i.dhcp.mac),
          JSONPatch{op: 'add', path: '/spec/interfaces/' + string(n) + '/netboot/allowPXE',
            value: variables.stateful.filter(o, o.dhcp.mac == i.dhcp.mac)[0].netboot.allowPXE})
    patchType: JSONPatch
  - jsonPatch:
      expression: |-
        !variables.fromGit ? [] :
        ['v1alpha1.tinkerbell.org/ownerName', 'v1alpha1.tinkerbell.org/ownerNamespace'].map(k,
          has(object.metadata.labels) && oldObject.metadata.?labels[?k].hasValue(),
          JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey(k), value: oldObject.metadata.labels[k]}) +
        ['v1alpha1.tinkerbell.org/provisioned', 'tinkerbell.org/agent-attributes'].map(k,
          has(object.metadata.annotations) && oldObject.metadata.?annotations[?k].hasValue(),
          JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(k), value: oldObject.metadata.annotations[k]}) +
        (has(oldObject.metadata.finalizers) ? [JSONPatch{op: 'add', path: '/metadata/finalizers', value: oldObject.metadata.finalizers}] : [])
    patchType: JSONPatch
  - jsonPatch:
      expression: |-
        variables.fromGit && oldObject.metadata.?labels[?'v1alpha1.tinkerbell.org/ownerName'].hasValue() && oldObject.?spec.?userData.hasValue()
        ? [JSONPatch{op: 'add', path: '/spec/userData', value: oldObject.spec.userData}] : []
    patchType: JSONPatch
  - jsonPatch:
      expression: |-
        !variables.fromGit || !object.?spec.?metadata.?instance.hasValue() ? [] :
        (oldObject.?spec.?metadata.?state.hasValue()
          ? [JSONPatch{op: 'add', path: '/spec/metadata/state', value: oldObject.spec.metadata.state}] : []) +
        (oldObject.?spec.?metadata.?instance.?state.hasValue()
          ? [JSONPatch{op: 'add', path: '/spec/metadata/instance/state', value: oldObject.spec.metadata.instance.state}] : [])
    patchType: JSONPatch
  reinvocationPolicy: Never
  variables:
  - expression: |-
      oldObject.metadata.?annotations[?'wrought.dev/netboot'].hasValue() ? [] :
      oldObject.?spec.?interfaces.orValue([]).filter(i, i.?dhcp.?mac.hasValue() && i.?netboot.?allowPXE.hasValue())
    name: stateful
  - expression: has(request.options) && request.options.?fieldManager.orValue('')
      == 'timoni'
    name: fromGit
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  annotations:
    action.timoni.sh/prune: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: wrought-keep-state.metal.dc1
spec:
  policyName: wrought-keep-state.metal.dc1
---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/netboot: always
    wrought.dev/spec: '{"attributes":{"bmc":{"address":"10.100.0.3"},"interfaces":{"eth0":{"mac":"02:00:00:00:00:03"}}},"instance":{"bootInterface":"eth0","hostname":"always","id":"02:00:00:00:00:03"}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: always
  namespace: metal
spec:
  agentID: "02:00:00:00:00:03"
  bmcRef:
    apiGroup: bmc.tinkerbell.org
    kind: Machine
    name: bmc-always
  interfaces:
  - dhcp:
      hostname: always
      lease_time: 86400
      mac: "02:00:00:00:00:03"
    disableDhcp: false
    netboot:
      allowPXE: true
  metadata:
    instance:
      hostname: always
      id: "02:00:00:00:00:03"
---
apiVersion: bmc.tinkerbell.org/v1alpha1
kind: Machine
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: bmc-always
  namespace: metal
spec:
  connection:
    authSecretRef:
      name: bmc-always-auth
      namespace: metal
    host: 10.100.0.3
    insecureTLS: false
    port: 623
---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/spec: '{"attributes":{"bmc":{"address":"10.100.0.2","systemName":"one"},"interfaces":{"eth0":{"mac":"02:00:00:00:00:02"},"eth1":{"mac":"02:00:00:00:01:02"}}},"instance":{"bonds":{"bond0":{"members":["eth0","eth1"]}},"bootInterface":"eth0","hostname":"bond","id":"02:00:00:00:00:02","interfaces":{"bond0":{"addresses":{"prod":{"address":"10.16.0.12","gateway":"10.16.0.1","nameservers":["10.0.0.53"],"prefix":20,"vlan":100},"storage":{"address":"2001:db8:5::12","prefix":64}}}},"os":{"distro":"ubuntu"}}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: bond
  namespace: metal
spec:
  agentID: "02:00:00:00:00:02"
  bmcRef:
    apiGroup: bmc.tinkerbell.org
    kind: Machine
    name: bmc-bond
  interfaces:
  - dhcp:
      hostname: bond
      ip:
        address: 10.16.0.12
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      lease_time: 86400
      mac: "02:00:00:00:00:02"
      name_servers:
      - 10.0.0.53
      vlan_id: "100"
    disableDhcp: false
    netboot: {}
  - dhcp:
      hostname: bond
      lease_time: 86400
      mac: "02:00:00:00:01:02"
    disableDhcp: false
    netboot: {}
  metadata:
    instance:
      hostname: bond
      id: "02:00:00:00:00:02"
      ips:
      - address: 10.16.0.12
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      - address: 2001:db8:5::12
        family: 6
      operating_system:
        distro: ubuntu
  userData: from Git
---
apiVersion: bmc.tinkerbell.org/v1alpha1
kind: Machine
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: bmc-bond
  namespace: metal
spec:
  connection:
    authSecretRef:
      name: bmc-bond-auth
      namespace: metal
    host: 10.100.0.2
    insecureTLS: false
    port: 623
    providerOptions:
      redfish:
        systemName: one
---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/spec: '{"attributes":{"bmc":{"address":"2001:db8:9::1"},"firmware":"bios","interfaces":{"eth0":{"mac":"02:00:00:00:00:01"},"eth1":{"mac":"02:00:00:00:01:01"}}},"instance":{"bootInterface":"eth0","hostname":"ipv6-port","id":"02:00:00:00:00:01","interfaces":{"eth0":{"addresses":{"prod":{"address":"10.16.0.11","gateway":"10.16.0.1","nameservers":["10.0.0.53"],"prefix":20,"vlan":100}}},"eth1":{"addresses":{"storage":{"address":"2001:db8:5::11","prefix":64}}}},"os":{"distro":"ubuntu"}}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: ipv6-port
  namespace: metal
spec:
  agentID: "02:00:00:00:00:01"
  bmcRef:
    apiGroup: bmc.tinkerbell.org
    kind: Machine
    name: bmc-ipv6-port
  interfaces:
  - dhcp:
      hostname: ipv6-port
      ip:
        address: 10.16.0.11
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      lease_time: 86400
      mac: "02:00:00:00:00:01"
      name_servers:
      - 10.0.0.53
      uefi: false
      vlan_id: "100"
    disableDhcp: false
    netboot: {}
  - dhcp:
      hostname: ipv6-port
      ip:
        address: 2001:db8:5::11
        family: 6
      lease_time: 86400
      mac: "02:00:00:00:01:01"
      uefi: false
    disableDhcp: false
    netboot: {}
  metadata:
    instance:
      hostname: ipv6-port
      id: "02:00:00:00:00:01"
      ips:
      - address: 10.16.0.11
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      - address: 2001:db8:5::11
        family: 6
      operating_system:
        distro: ubuntu
  userData: from Git
---
apiVersion: bmc.tinkerbell.org/v1alpha1
kind: Machine
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
    wrought.dev/pool: two-ports
  name: bmc-ipv6-port
  namespace: metal
spec:
  connection:
    authSecretRef:
      name: bmc-ipv6-port-auth
      namespace: metal
    host: 2001:db8:9::1
    insecureTLS: false
    port: 623
---
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  annotations:
    action.timoni.sh/prune: disabled
    action.timoni.sh/wait: disabled
    wrought.dev/spec: '{"attributes":{"interfaces":{"eth0":{"mac":"02:00:00:00:00:04"}}},"instance":{"bootInterface":"eth0","hostname":"tagged","id":"02:00:00:00:00:04","interfaces":{"eth0":{"addresses":{"plain":{"address":"10.17.0.14","prefix":24},"prod":{"address":"10.16.0.14","gateway":"10.16.0.1","nameservers":["10.0.0.53"],"prefix":20,"vlan":100}}}}}}'
  labels:
    app.kubernetes.io/managed-by: timoni
    app.kubernetes.io/name: dc1
    app.kubernetes.io/part-of: dc1
    app.kubernetes.io/version: 0.0.0-devel
    instance.timoni.sh/name: dc1
    instance.timoni.sh/namespace: metal
  name: tagged
  namespace: metal
spec:
  agentID: "02:00:00:00:00:04"
  interfaces:
  - dhcp:
      hostname: tagged
      ip:
        address: 10.16.0.14
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      lease_time: 86400
      mac: "02:00:00:00:00:04"
      name_servers:
      - 10.0.0.53
      vlan_id: "100"
    disableDhcp: false
    netboot: {}
  metadata:
    instance:
      hostname: tagged
      id: "02:00:00:00:00:04"
      ips:
      - address: 10.16.0.14
        family: 4
        gateway: 10.16.0.1
        netmask: 255.255.240.0
      - address: 10.17.0.14
        family: 4
        netmask: 255.255.255.0
---
