package module

var osconfig = cuePackage("./templates/osconfig")

// NetworkConfig renders the OS's network for the spec of a Hardware that Fleet has
// rendered. It is empty if the machine has no address and asks for none.
func NetworkConfig(spec Object) (config string, err error) {
	result, err := call(osconfig, "NetworkConfig", spec)
	if err == nil {
		err = field(result, "out", &config)
	}
	return config, err
}
