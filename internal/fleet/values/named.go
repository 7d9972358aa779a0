package values

// IsNamedLikeValues reports whether Read would take a file of that name for values.
func IsNamedLikeValues(path string) bool { return newFile(path) != nil }
