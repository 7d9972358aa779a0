package controller

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"

	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/schemas"
)

var machinesMetric = prometheus.NewDesc("wrought_machines", "The number of machines, by their phase and the reason of their Ready condition.",
	[]string{"namespace", "phase", "reason"}, nil)

// machineCounter counts the machines at each scrape.
type machineCounter struct{ *reconciler }

func (machineCounter) Describe(out chan<- *prometheus.Desc) { out <- machinesMetric }

func (c machineCounter) Collect(out chan<- prometheus.Metric) {
	counts := map[[3]string]int{}
	for _, hardware := range c.store.hardware(c.namespace) {
		status, reason := machine.Machine{Hardware: hardware}.StoredStatus(), "NotSynced"
		if ready := meta.FindStatusCondition(status.Conditions, schemas.ConditionReady); ready != nil {
			reason = ready.Reason
		}
		counts[[3]string{hardware.Namespace, string(cmp.Or(status.Phase, schemas.PhasePending)), reason}]++
	}
	for labels, count := range counts {
		out <- prometheus.MustNewConstMetric(machinesMetric, prometheus.GaugeValue, float64(count), labels[:]...)
	}
}
