package schemas

// ValuesFile is a file that describes a fleet, or a part of one.
// +cuegen:document:extensions=`^x-`
type ValuesFile struct {
	// Schema tells an editor where the JSON Schema is. Nothing else reads it.
	Schema string `json:"$schema,omitempty"`

	// Values describe the fleet.
	Values Values `json:"values"`
}
