package tinkerbell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
)

// bmcSpec is the part of a Rufio Machine's spec that says how it reaches which machine.
type bmcSpec struct {
	Connection struct {
		Host            string
		AuthSecretRef   struct{ Namespace, Name string }
		ProviderOptions drivers
	}
}

type drivers struct {
	Redfish struct {
		Port       int32
		SystemName string
	}
	IPMITool, IntelAMT struct{ Port int32 }
	HomeAssistant      struct{ SwitchEntityID string }
}

// usualPorts are where the drivers go that have no port of their own.
var usualPorts = []int32{0, 443, 623, 16992}

func (d drivers) endpoint(host string) identity.Endpoint {
	ports := []int32{d.Redfish.Port, d.IPMITool.Port}
	if d.IntelAMT.Port != 0 {
		ports = append(ports, d.IntelAMT.Port)
	}
	if slices.Sort(ports); slices.ContainsFunc(ports, func(port int32) bool { return slices.Contains(usualPorts, port) }) {
		ports = nil
	}
	return identity.Endpoint{Host: bareHost(host), Ports: slices.Compact(ports), System: cmp.Or(d.HomeAssistant.SwitchEntityID, d.Redfish.SystemName)}
}

// bareHost is a BMC's address without a scheme or brackets.
func bareHost(host string) string {
	if _, rest, found := strings.Cut(host, "://"); found {
		host = rest
	}
	return strings.Trim(host, "[]")
}

// BMCRef names the BMC that a Hardware, or nil, refers to.
func BMCRef(hardware *kube.Object) (kube.Ref, bool) {
	if hardware == nil {
		return kube.Ref{}, false
	}
	name := kube.Decode[struct{ BMCRef struct{ Name string } }](hardware.Spec).BMCRef.Name
	return BMC.In(hardware.Namespace, name), name != ""
}

// rufioPatience is how long Rufio may take to report on a new BMC.
const rufioPatience = time.Minute

// ReasonNotReported is the fault of a BMC on which that report is overdue.
const ReasonNotReported = "BMCNotReported"

// BMCHealth is what Rufio last saw of a BMC.
type BMCHealth struct {
	// Power is on, off or unknown.
	Power           string
	Reachable       metav1.ConditionStatus
	Reason, Message string
	// ReportDue is how long Rufio has left for its first report, if that is awaited.
	ReportDue time.Duration
}

// HealthOf reads a BMC's status.
func HealthOf(bmc *kube.Object) BMCHealth {
	observed := kube.Decode[struct {
		PowerState string
		Conditions []struct{ Type, Status, Message string }
	}](bmc.Status)
	h := BMCHealth{Power: "unknown", Reachable: metav1.ConditionUnknown, Reason: "NotObserved"}
	if slices.Contains([]string{"on", "off"}, observed.PowerState) {
		h.Power = observed.PowerState
	}
	if len(observed.Conditions) == 0 {
		if h.ReportDue = max(0, rufioPatience-time.Since(bmc.CreationTimestamp.Time)); h.ReportDue == 0 {
			// Rufio writes nothing at all while it cannot read the Secret.
			secret := kube.Decode[bmcSpec](bmc.Spec).Connection.AuthSecretRef
			h.Reachable, h.Reason = metav1.ConditionFalse, ReasonNotReported
			h.Message = fmt.Sprintf("Rufio has not reported on the BMC: its Secret %s/%s is missing or lacks username or password, or Rufio is stopped or behind",
				secret.Namespace, secret.Name)
		}
	}
	for _, c := range observed.Conditions {
		switch status := metav1.ConditionStatus(c.Status); {
		case c.Type == "Contactable" && status == metav1.ConditionTrue:
			h.Reachable, h.Reason = status, "Contactable"
		case c.Type == "Contactable" && status == metav1.ConditionFalse:
			h.Reachable, h.Reason, h.Message = status, "BMCUnreachable", cmp.Or(c.Message, "Rufio cannot contact the BMC")
		}
	}
	return h
}
