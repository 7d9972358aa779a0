package finding

// Code is the kind of a mistake. Programs go by it, and never by the message.
type Code string

// The codes of the checks in Go. The CUE module uses these and more, in templates/.
const (
	// Syntax is text that cannot be read in its format or encoding.
	Syntax Code = "syntax"
	// Limit is input that is too large or too deep.
	Limit Code = "limit"
	// UnknownField is a key or a column that has no meaning.
	UnknownField Code = "unknownField"
	// InvalidKey is a name that breaks the rule for its map's keys.
	InvalidKey Code = "invalidKey"
	// InvalidValue is a value of the wrong type, form or size.
	InvalidValue Code = "invalidValue"
	// MissingField is a required field that is absent or empty.
	MissingField Code = "missing"
	// Duplicate is a key, a name or an address that is given twice.
	Duplicate Code = "duplicate"
	// Conflict is a value that cannot hold together with another.
	Conflict Code = "conflict"
	// Secret is a credential where none may be.
	Secret Code = "secret"
	// Note is no mistake, but something that the user should know.
	Note Code = "note"
)
