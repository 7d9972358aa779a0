package real

const scriptFleet = `
values:
  networks:
    nodes: {cidr: 198.18.0.0/24}
  pools:
    armed: {instance: {netboot: {policy: always}}}
  machines:
    plain:
      pool: armed
      attributes: {arch: aarch64, location: {site: ams1}, interfaces: {eth0: {mac: "02:00:00:00:01:00"}}}
      instance: {interfaces: {eth0: {addresses: {nodes: 198.18.0.11}}}}
    own-installer:
      pool: armed
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:02:00"}}}
      instance:
        id: rack1-unit2
        interfaces: {eth0: {addresses: {nodes: 198.18.0.12}}}
        netboot:
          installer: {baseURL: "http://boot.example/hook", kernel: vmlinuz, initrd: initrd.img, kernelParams: [quiet, answer=42]}
    own-script:
      pool: armed
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:03:00"}}}
      instance: {netboot: {ipxe: {script: "sanboot --drive 0x80"}}}
    chained:
      pool: armed
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:04:00"}}}
      instance: {netboot: {ipxe: {url: "http://boot.example/menu.ipxe"}}}
`

func playScript(f *fleet) {
	f.apply(scriptFleet)
	for i, c := range []struct {
		name string
		want []string
	}{
		{"the default installer", []string{"set arch aarch64\n", "facility=ams1 ", " worker_id=02:00:00:00:01:00 "}},
		{"another installer and id", []string{
			"set download-url http://boot.example/hook\n", "set kernel vmlinuz\n", "set initrd initrd.img\n", " quiet answer=42 ", " worker_id=rack1-unit2 ",
		}},
		{"a script of its own", []string{"sanboot --drive 0x80"}},
		{"a script at a URL", []string{"chain --autofree http://boot.example/menu.ipxe"}},
	} {
		f.check(c.name, func(f *fleet) {
			mustContain(f.t, "the script", f.firmware(reservation).script(mac(i+1, 0)).Body, c.want...)
		})
	}
}
