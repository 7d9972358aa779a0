package fleet

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

// NetworkConfig returns the netplan document of one machine. It removes the others from v.
func NetworkConfig(ctx context.Context, v *values.Values, name string) (string, error) {
	spec, err := specOf(ctx, v, name)
	if err != nil {
		return "", err
	}
	config, err := module.NetworkConfig(spec)
	if err == nil && config == "" {
		err = fmt.Errorf("%s has no network config, since it has no address and no dhcpClient", name)
	}
	return config, err
}

// UserData returns the user data of one machine. It removes the others from v.
func UserData(ctx context.Context, v *values.Values, name string) (string, error) {
	spec, err := specOf(ctx, v, name)
	text := values.Get[string](spec, "instance", "userData")
	if err == nil && text == "" {
		err = fmt.Errorf("%s has no user data", name)
	}
	return text, err
}

func specOf(ctx context.Context, v *values.Values, name string) (module.Object, error) {
	names := slices.Collect(maps.Keys(values.Get[values.Tree](v.Tree, values.Machines)))
	v.KeepMachines(func(other string) bool { return other == name })
	specs, err := Hardware(ctx, v, func(hardware module.Object) (module.Object, error) {
		return values.Get[module.Object](hardware, "spec"), nil
	})
	if err != nil {
		return nil, err
	}
	if len(specs) == 0 {
		return nil, fmt.Errorf("there is no machine %q%s", name, finding.Suggest(name, names))
	}
	return specs[0], nil
}
