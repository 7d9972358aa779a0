package values

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"unicode/utf8"

	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/fleet/cache"
)

// worthCaching is the size from which a file is parsed more slowly than it is looked up.
const worthCaching = 8 << 10

var errNotKept = errors.New("the file is more than its values")

// decodeOrRecall keeps a file's values in the cache as JSON, which is read seven
// times as fast as the file. A program is not kept, since it may read other files.
func (f *file) decodeOrRecall(store *cache.Cache) {
	if store == nil || len(f.text) < worthCaching {
		f.decode()
		return
	}
	type cacheKey struct{ Format, Text string }
	decoded := false
	kept, _ := cache.Do(store, cacheKey{filepath.Ext(f.path), string(f.text)}, func() ([]byte, error) {
		f.decode()
		if decoded = true; f.isProgram || len(f.findings) > 0 || !survivesJSON(f.values) {
			return nil, errNotKept
		}
		return json.Marshal(f.values)
	})
	if !decoded && kjson.UnmarshalCaseSensitivePreserveInts(kept, &f.values) != nil {
		f.decode()
	}
}

// survivesJSON is false for a document.Numeral, which would come back as text.
func survivesJSON(value any) bool {
	switch value := value.(type) {
	case Tree:
		for key, field := range value {
			if !utf8.ValidString(key) || !survivesJSON(field) {
				return false
			}
		}
		return true
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !survivesJSON(item) })
	case string:
		return utf8.ValidString(value)
	case nil, bool, int64:
		return true
	}
	return false
}
