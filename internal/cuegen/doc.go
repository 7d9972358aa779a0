// Package cuegen turns a Kubernetes API into CUE definitions that accept and
// refuse the same objects as the API server, along with its CRDs, JSON Schemas
// and a field reference. It knows nothing of any particular API.
//
// Each stage is a folder:
//
//	read     gosource        kubebuilder packages, through controller-tools
//	         crdfile         CRDs in YAML or JSON
//	check    servercheck     the API server's own CRD validation
//	model    model           one tree of schemas, with named types and metadata
//	emit     cuedef          CUE definitions, whose checks come from cuerule
//	         crdout          the CRDs, as YAML and as CUE values
//	         jsonschemaout   JSON Schema
//	         reference       Markdown
//	write    outdir          compare with the disk, or replace what differs
//
// With --compat, the model goes to compat instead, beside that of an earlier release.
//
// Both readers yield CRDs, and the CRD is the only truth about what is valid.
// Beside it they keep a [model.Origin], which leads from any schema back to its
// line and its Go type. That is how a refusal by the server's code lands on the
// author's marker, and how the definitions get their names.
//
// Nothing is written until every stage has succeeded.
//
// The emitters share formats, which holds the server's string formats as
// patterns, and cuetext, which spells CUE expressions. The tests in agreement
// hold the whole pipeline against the server's code.
package cuegen
