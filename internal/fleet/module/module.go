// Package module evaluates the embedded Timoni module. It passes values in and
// results out; what they mean is written in templates/.
package module

import (
	"fmt"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/load"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought"
)

// Object is a Kubernetes object, in the form that package unstructured takes.
type Object = map[string]any

// lazyPackage gives a compiled package of the module.
type lazyPackage func() (cue.Value, error)

// cuePackage compiles a package of the module when it is first needed. CUE
// values are immutable, so all goroutines share it.
func cuePackage(path string) lazyPackage {
	return sync.OnceValues(func() (cue.Value, error) {
		instance := load.Instances([]string{path}, &load.Config{FS: wrought.Module})[0]
		if instance.Err != nil {
			return cue.Value{}, instance.Err
		}
		compiled := cuecontext.New().BuildInstance(instance)
		return compiled, compiled.Err()
	})
}

var (
	templates  = cuePackage("./templates")
	setup      = cuePackage("./templates/setup")
	fleet      = cuePackage("./templates/fleet")
	tinkerbell = cuePackage("./templates/tinkerbell")
)

// Declared returns a function that reads the declarations of a package of the
// module, once. They are a part of the program, so a failure is a panic.
func Declared[T any](path string) func() *T {
	return sync.OnceValue(func() *T {
		declared := new(T)
		compiled, err := cuePackage(path)()
		if err == nil {
			err = compiled.Decode(declared)
		}
		if err != nil {
			panic(internal(err))
		}
		return declared
	})
}

// Prepare compiles what renders a fleet now, which its first use would otherwise do.
func Prepare() {
	// That use reports any error.
	_, _ = templates()
	_, _ = setup()
}

// call evaluates the package's struct name, with its `input` filled in.
func call[In any](pkg lazyPackage, name string, input In) (cue.Value, error) {
	compiled, err := pkg()
	if err != nil {
		return cue.Value{}, internal(err)
	}
	// FillPath would copy the input once more.
	filled := cuecontext.New().Encode(map[string]In{"input": input}, cue.NilIsAny(true))
	return compiled.LookupPath(cue.ParsePath(name)).Unify(filled), nil
}

// field decodes one field of a function's result.
func field[Out any](result cue.Value, name string, out *Out) error {
	data, err := encoded(result, name)
	if err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, out)
}

func encoded(result cue.Value, name string) ([]byte, error) {
	data, err := result.LookupPath(cue.ParsePath(name)).MarshalJSON()
	if err != nil {
		return nil, internal(err)
	}
	return data, nil
}

// internal marks an error that no values should be able to cause.
func internal(err error) error {
	return fmt.Errorf("the embedded module failed, which is a bug in Wrought: %s", errors.Details(err, nil))
}
