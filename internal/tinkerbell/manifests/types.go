package manifests

import (
	"reflect"
	"strings"

	"wrought.dev/wrought/schemas"
)

// These types list the fields of Tinkerbell's objects: those of the pass-through,
// and around them those that have a home in Wrought or are state. Nothing is
// decoded into them; they give the conformer its forms.

// filled is a string that means nothing when it is empty.
type filled string

// unread is a field of which only the presence matters.
type unread struct{}

type object struct {
	APIVersion unread `json:"apiVersion"`
	Kind       unread `json:"kind"`
	Status     unread `json:"status"`
	Metadata   struct {
		Name                       filled            `json:"name"`
		Namespace                  filled            `json:"namespace"`
		Labels                     map[string]string `json:"labels"`
		Annotations                map[string]string `json:"annotations"`
		Finalizers                 []string          `json:"finalizers"`
		OwnerReferences            unread            `json:"ownerReferences"`
		GenerateName               unread            `json:"generateName"`
		UID                        unread            `json:"uid"`
		SelfLink                   unread            `json:"selfLink"`
		ResourceVersion            unread            `json:"resourceVersion"`
		Generation                 unread            `json:"generation"`
		CreationTimestamp          unread            `json:"creationTimestamp"`
		DeletionTimestamp          unread            `json:"deletionTimestamp"`
		DeletionGracePeriodSeconds unread            `json:"deletionGracePeriodSeconds"`
		ManagedFields              unread            `json:"managedFields"`
	} `json:"metadata"`
}

type hardwareObject struct {
	object
	Spec struct {
		schemas.TinkerbellHardware
		Interfaces []portEntry `json:"interfaces"`
		Disks      []struct {
			Device filled `json:"device"`
		} `json:"disks"`
		UserData   string `json:"userData"`
		VendorData string `json:"vendorData"`
		Metadata   struct {
			schemas.TinkerbellMetadata
			State    unread `json:"state"`
			Instance struct {
				schemas.TinkerbellInstance
				ID       filled   `json:"id"`
				Hostname filled   `json:"hostname"`
				Tags     []string `json:"tags"`
				State    unread   `json:"state"`
			} `json:"instance"`
		} `json:"metadata"`
	} `json:"spec"`
}

type portEntry struct {
	DisableDHCP bool                      `json:"disableDhcp"`
	ISOBoot     schemas.TinkerbellISOBoot `json:"isoboot"`
	Netboot     struct {
		schemas.TinkerbellNetboot
		AllowPXE bool `json:"allowPXE"`
	} `json:"netboot"`
	DHCP struct {
		schemas.TinkerbellDHCP
		MAC filled `json:"mac"`
		IP  struct {
			Address filled `json:"address"`
			Netmask filled `json:"netmask"`
			Gateway filled `json:"gateway"`
			Family  int64  `json:"family"`
		} `json:"ip"`
	} `json:"dhcp"`
}

type machineObject struct {
	object
	Spec struct {
		Connection struct {
			schemas.RufioConnection
			Host            filled              `json:"host"`
			InsecureTLS     bool                `json:"insecureTLS"`
			AuthSecretRef   schemas.RufioSecret `json:"authSecretRef"`
			ProviderOptions struct {
				schemas.RufioProviders
				Redfish struct {
					schemas.RufioRedfish
					SystemName filled `json:"systemName"`
				} `json:"redfish"`
			} `json:"providerOptions"`
		} `json:"connection"`
	} `json:"spec"`
}

type secretObject struct {
	object
	Type       filled            `json:"type"`
	Immutable  bool              `json:"immutable"`
	Data       map[string]string `json:"data"`
	StringData map[string]string `json:"stringData"`
}

// form is what a field must look like.
type form struct {
	kind reflect.Kind
	// fields are a struct's, and item is a list's or a map's.
	fields map[string]*form
	item   *form
	// skipEmpty is set for text that cannot be empty in the values.
	skipEmpty bool
}

var (
	hardwareForm = formOf(reflect.TypeFor[hardwareObject]())
	machineForm  = formOf(reflect.TypeFor[machineObject]())
	secretForm   = formOf(reflect.TypeFor[secretObject]())
	carriedForm  = formOf(reflect.TypeFor[schemas.HardwareSpec]())
)

func formOf(t reflect.Type) *form {
	if t == reflect.TypeFor[unread]() {
		return &form{kind: reflect.Invalid}
	}
	f := &form{kind: t.Kind()}
	switch t.Kind() {
	case reflect.Pointer:
		return formOf(t.Elem())
	case reflect.Int32:
		f.kind = reflect.Int64
	case reflect.String:
		f.skipEmpty = t != reflect.TypeFor[string]() && t != reflect.TypeFor[schemas.Script]()
	case reflect.Slice, reflect.Map:
		f.item = formOf(t.Elem())
	case reflect.Struct:
		f.fields = map[string]*form{}
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				f.fields[name] = formOf(field.Type)
			}
		}
	}
	return f
}
