package schemas

// RufioMachine is a part of the object through which Tinkerbell reaches a BMC.
type RufioMachine struct {
	// Metadata goes on the Machine alone, not on the Hardware.
	Metadata `json:",inline"`

	// Connection is laid over spec.connection.
	Connection *RufioConnection `json:"connection,omitempty"`
}

// RufioConnection is a part of a Machine's spec.connection.
type RufioConnection struct {
	// AuthSecretRef is for a Secret in another namespace.
	AuthSecretRef *RufioSecretNamespace `json:"authSecretRef,omitempty"`

	// Port is stored, but Rufio connects to the ports in providerOptions.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`

	// ProviderOptions are the settings of each driver.
	ProviderOptions *RufioProviders `json:"providerOptions,omitempty"`
}

// RufioSecretNamespace says where a Secret is.
type RufioSecretNamespace struct {
	// Namespace is the Secret's namespace.
	Namespace string `json:"namespace,omitempty"`
}

// RufioSecret names a Secret.
type RufioSecret struct {
	// Name is the Secret's name.
	Name string `json:"name,omitempty"`

	RufioSecretNamespace `json:",inline"`
}

// RufioProviders are the settings of each BMC driver.
type RufioProviders struct {
	// PreferredOrder replaces bmc.providers, and takes either letter case.
	// +kubebuilder:validation:items:Pattern=`^([gG][oO][fF][iI][sS][hH]|[iI][pP][mM][iI][tT][oO]{2}[lL]|[dD][eE][lL]{2}|[sS][uU][pP][eE][rR][mM][iI][cC][rR][oO]|[oO][pP][eE][nN][bB][mM][cC]|[aA][sS][rR][oO][cC][kK][rR][aA][cC][kK]|[iI][nN][tT][eE][lL][aA][mM][tT])$`
	PreferredOrder []string `json:"preferredOrder,omitempty"`

	// Redfish sets up the Redfish drivers.
	Redfish *RufioRedfish `json:"redfish,omitempty"`

	// IPMITool sets up the IPMI driver.
	IPMITool *RufioIPMITool `json:"ipmitool,omitempty"`

	// IntelAMT sets up the driver for Intel AMT.
	IntelAMT *RufioIntelAMT `json:"intelAMT,omitempty"`

	// HomeAssistant switches the power through a smart plug.
	HomeAssistant *RufioHomeAssistant `json:"homeassistant,omitempty"`

	// RPC hands each action to a service of your own.
	RPC *RufioRPC `json:"rpc,omitempty"`
}

// RufioPort is the port of one driver.
type RufioPort struct {
	// Port replaces bmc.port for this driver.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitempty"`
}

// RufioRedfish sets up the Redfish drivers.
type RufioRedfish struct {
	RufioPort `json:",inline"`

	// UseBasicAuth sends the credentials with each request, not a session.
	UseBasicAuth *bool `json:"useBasicAuth,omitempty"`
}

// RufioIPMITool sets up the IPMI driver.
type RufioIPMITool struct {
	RufioPort `json:",inline"`

	// CipherSuite replaces bmc.cipherSuite.
	CipherSuite string `json:"cipherSuite,omitempty"`
}

// RufioIntelAMT sets up the driver for Intel AMT.
type RufioIntelAMT struct {
	RufioPort `json:",inline"`

	// HostScheme is http by default.
	// +kubebuilder:validation:Enum=http;https
	HostScheme string `json:"hostScheme,omitempty"`
}

// RufioHomeAssistant switches the power through a smart plug.
type RufioHomeAssistant struct {
	// SwitchEntityID names the plug. A machine that uses this driver needs one.
	SwitchEntityID Text `json:"switchEntityID,omitempty"`

	// PowerOperationDelaySeconds is the pause after switching.
	PowerOperationDelaySeconds int32 `json:"powerOperationDelaySeconds,omitempty"`
}

// RufioRPC hands each action to a service of your own.
type RufioRPC struct {
	// ConsumerURL is the service. A machine that uses this driver needs one.
	ConsumerURL URL `json:"consumerURL,omitempty"`

	// LogNotificationsDisabled keeps the calls out of Rufio's log.
	LogNotificationsDisabled *bool `json:"logNotificationsDisabled,omitempty"`

	// Request shapes each call.
	Request *RufioRequest `json:"request,omitempty"`

	// Signature says how a call's signature is sent.
	Signature *RufioSignature `json:"signature,omitempty"`

	// HMAC says how a call is signed.
	HMAC *RufioHMAC `json:"hmac,omitempty"`

	// Experimental wraps a call in a body of your own.
	Experimental *RufioPayload `json:"experimental,omitempty"`
}

// RufioRequest shapes an RPC call.
type RufioRequest struct {
	// HTTPContentType is the body's media type.
	HTTPContentType string `json:"httpContentType,omitempty"`

	// HTTPMethod is the call's method.
	HTTPMethod string `json:"httpMethod,omitempty"`

	// StaticHeaders go with every call. None may carry a credential.
	StaticHeaders map[string][]string `json:"staticHeaders,omitempty"`

	// TimestampFormat is a Go time layout.
	TimestampFormat string `json:"timestampFormat,omitempty"`

	// TimestampHeader is the header that holds the time.
	TimestampHeader string `json:"timestampHeader,omitempty"`
}

// RufioSignature says how an RPC call's signature is sent.
type RufioSignature struct {
	// HeaderName is the header that holds it.
	HeaderName string `json:"headerName,omitempty"`

	// AppendAlgoToHeaderDisabled leaves the algorithm off the header's name.
	AppendAlgoToHeaderDisabled *bool `json:"appendAlgoToHeaderDisabled,omitempty"`

	// IncludedPayloadHeaders are signed along with the body.
	IncludedPayloadHeaders []string `json:"includedPayloadHeaders,omitempty"`
}

// RufioHMAC says how an RPC call is signed.
type RufioHMAC struct {
	// PrefixSigDisabled leaves the algorithm off the signature.
	PrefixSigDisabled *bool `json:"prefixSigDisabled,omitempty"`

	// Secrets name the signing keys, by algorithm.
	Secrets map[string][]RufioSecret `json:"secrets,omitempty"`
}

// RufioPayload wraps an RPC call in a body of your own.
type RufioPayload struct {
	// CustomRequestPayload is that body, as JSON.
	CustomRequestPayload Script `json:"customRequestPayload,omitempty"`

	// DotPath is where in it the call goes.
	DotPath string `json:"dotPath,omitempty"`
}
