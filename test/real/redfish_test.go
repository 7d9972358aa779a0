package real

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
)

// system is a machine behind a mock BMC. It has two memory modules of 32 GiB and
// a drive of 480 GB, and is on until it is reset.
type system struct {
	name, serial, mac string
	off               atomic.Bool
}

// serveRedfish starts a mock BMC at a URL on loopback. It calls itself a Dell, so
// that Rufio has a second driver to fall back to.
func (f *fleet) serveRedfish(url string, systems ...*system) {
	f.t.Helper()
	service := redfish{http.NewServeMux()}
	service.document("", `"Systems": {"@odata.id": "/redfish/v1/Systems"}, "Links": {"Sessions": {"@odata.id": "/redfish/v1/Sessions"}}`)
	service.HandleFunc("/redfish/v1/Sessions", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Auth-Token", "token")
		w.Header().Set("Location", "/redfish/v1/Sessions/1")
		w.WriteHeader(http.StatusCreated)
	})
	service.document("Sessions/1", `"Id": "1"`)
	var paths []string
	for i, s := range systems {
		// bmclib takes an inventory only from a few paths, such as Systems/1.
		paths = append(paths, fmt.Sprint("Systems/", i+1))
		service.system(paths[i], s)
	}
	service.collection("Systems", paths...)

	scheme, address, _ := strings.Cut(url, "://")
	listener, err := net.Listen("tcp", address)
	must(f.t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: service, ErrorLog: log.New(io.Discard, "", 0)}}
	if scheme == "https" {
		server.StartTLS()
	} else {
		server.Start()
	}
	f.t.Cleanup(server.Close)
}

// redfish serves documents at paths below /redfish/v1/.
type redfish struct{ *http.ServeMux }

func link(path string) string { return `{"@odata.id": "/redfish/v1/` + path + `"}` }

func (r redfish) live(path string, fields func() string) {
	pattern := "/redfish/v1/" + cmp.Or(path, "{$}")
	r.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"@odata.id": "/redfish/v1/%s", %s}`, path, fields())
	})
}

func (r redfish) document(path, fields string) {
	r.live(path, func() string { return fields })
}

// collection returns a link to the collection.
func (r redfish) collection(path string, members ...string) string {
	var links []string
	for _, member := range members {
		links = append(links, link(member))
	}
	r.document(path, fmt.Sprintf(`"Members@odata.count": %d, "Members": [%s]`, len(links), strings.Join(links, ",")))
	return link(path)
}

// parts serves a collection of documents with the given fields, and returns a link to it.
func (r redfish) parts(path string, members ...string) string {
	var paths []string
	for i, fields := range members {
		paths = append(paths, fmt.Sprint(path, "/", i))
		r.document(paths[i], fields)
	}
	return r.collection(path, paths...)
}

func (r redfish) system(path string, s *system) {
	const module = `"VolatileSizeMiB": 32768`
	memory := r.parts(path+"/Memory", module, module)
	r.document(path+"/Drive", `"CapacityBytes": 480103981056, "SerialNumber": "DRIVE1"`)
	storage := r.parts(path+"/Storage", `"Drives@odata.count": 1, "Drives": [`+link(path+"/Drive")+`]`)
	r.document(path+"/Adapter", `"NetworkPorts": `+r.parts(path+"/Ports", `"AssociatedNetworkAddresses": ["`+strings.ToUpper(s.mac)+`"]`))
	cards := r.parts(path+"/NetworkInterfaces", `"Links": {"NetworkAdapter": `+link(path+"/Adapter")+`}`)

	reset := "/redfish/v1/" + path + "/Reset"
	r.HandleFunc("POST "+reset, func(w http.ResponseWriter, _ *http.Request) {
		s.off.Store(true)
		w.WriteHeader(http.StatusNoContent)
	})
	r.live(path, func() string {
		power := "On"
		if s.off.Load() {
			power = "Off"
		}
		return fmt.Sprintf(`"Name": %q, "Manufacturer": "Dell Inc.", "Model": "Mock", "SerialNumber": %q, "PowerState": %q,
			"Memory": %s, "Storage": %s, "NetworkInterfaces": %s, "Actions": {"#ComputerSystem.Reset": {"target": %q}}`,
			s.name, s.serial, power, memory, storage, cards, reset)
	})
}
