package nodeupdate

import (
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/conversion"

	v1 "wrought.dev/wrought/examples/nodeupdate/v1"
	v2 "wrought.dev/wrought/examples/nodeupdate/v2"
)

// NewScheme knows both versions.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(v1.GroupVersion, &v1.BottlerocketShadow{})
	scheme.AddKnownTypes(v2.GroupVersion, &v2.BottlerocketShadow{})
	return scheme
}

// RegisterConversion serves the conversion at the path that the CRD names.
func RegisterConversion(server webhook.Server) {
	server.Register("/crdconvert", conversion.NewWebhookHandler(NewScheme(), conversion.NewRegistry()))
}
