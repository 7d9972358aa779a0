package agreement

import (
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the random objects")
	effort = flag.Int("effort", 1, "a multiplier for the number of random objects")
)

// walk judges a chain of objects. Each differs in one place from the last that
// was valid, so the chain stays near the boundaries and reaches deep rules.
func (j *judge) walk(tb testing.TB, steps int, starts []map[string]any, examples []any) (valid, invalid int) {
	tb.Helper()
	root := *j.version.Schema.OpenAPIV3Schema
	g := newGenerator(&root, examples)
	var current map[string]any
	for step := 0; step < steps**effort && !tb.Failed(); step++ {
		if step%40 == 0 && len(starts) > 0 {
			current = pick(g, starts)
		}
		var next map[string]any
		if current == nil {
			next = g.object(&root, 0)
		} else {
			next = runtime.DeepCopyJSON(current)
			g.changeObject(next, &root)
		}
		for name, value := range j.envelope() {
			if next[name] = value; current != nil {
				next[name] = current[name]
			}
		}
		if j.compare(tb, next).server.err != nil {
			invalid++
			continue
		}
		valid++
		if text, _ := json.Marshal(next); len(text) < 1200 {
			current = next
		}
	}
	return valid, invalid
}

type generator struct {
	*rand.Rand
	// strings and integers come from the examples and the CEL rules, which is where the interesting ones are.
	strings  []string
	integers []int64
	matching map[string][]string
}

var (
	quotedInRule = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	numberInRule = regexp.MustCompile(`\b\d{1,18}\b`)
)

func newGenerator(root *model.Props, examples []any) *generator {
	g := &generator{
		Rand: rand.New(rand.NewPCG(*seed, 0)), matching: map[string][]string{},
		strings: []string{"", "a", "b", "é", "ab", "1s", "0s", "1500ms", "80", "https://example.com/a", "/a"}, integers: []int64{-1, 0, 1, 2, 3},
	}
	g.harvest(examples)
	var schema any
	text, _ := json.Marshal(root)
	_ = utiljson.Unmarshal(text, &schema)
	visit(schema, func(key string, value any) {
		if rule, ok := value.(string); ok && key == "rule" {
			for _, match := range quotedInRule.FindAllStringSubmatch(rule, -1) {
				g.strings = append(g.strings, match[1]+match[2])
			}
			for _, digits := range numberInRule.FindAllString(rule, -1) {
				n, _ := json.Number(digits).Int64()
				g.integers = append(g.integers, n, n+1)
			}
		}
	})
	slices.Sort(g.strings)
	slices.Sort(g.integers)
	g.strings, g.integers = slices.Compact(g.strings), slices.Compact(g.integers)
	return g
}

func (g *generator) harvest(examples []any) {
	visit(examples, func(_ string, value any) {
		switch value := value.(type) {
		case string:
			g.strings = append(g.strings, value)
		case int64:
			g.integers = append(g.integers, value)
		}
	})
}

func visit(value any, leaf func(key string, value any)) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			leaf(key, inner)
			visit(inner, leaf)
		}
	case []any:
		for _, inner := range value {
			leaf("", inner)
			visit(inner, leaf)
		}
	}
}

func pick[T any](g *generator, options []T) T { return options[g.IntN(len(options))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) change(value any, props *model.Props) any {
	switch value := value.(type) {
	case map[string]any:
		if !g.oneIn(12) {
			g.changeObject(value, props)
			return value
		}
	case []any:
		if len(value) > 0 && props.Items != nil && !g.oneIn(12) {
			switch i := g.IntN(len(value)); g.IntN(8) {
			case 0:
				return slices.Delete(value, i, i+1)
			case 1:
				return append(value, runtime.DeepCopyJSONValue(value[i]))
			case 2:
				return append(value, g.value(props.Items.Schema, 1))
			default:
				value[i] = g.change(value[i], props.Items.Schema)
				return value
			}
		}
	}
	switch g.IntN(14) {
	case 0, 1:
		return nil
	case 2:
		// No list here: the server takes any list for a string that has a format.
		return pick(g, []any{"text", int64(7), true, 2.5, map[string]any{}})
	}
	return g.value(props, 1)
}

func (g *generator) changeObject(object map[string]any, props *model.Props) {
	present := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), func(key string) bool { return isEnvelope(key) && object["apiVersion"] != nil })
	key := pick(g, g.strings)
	switch {
	case len(present) > 0 && !g.oneIn(3):
		key = pick(g, present)
	case len(props.Properties) > 0 && !g.oneIn(20):
		key = pick(g, slices.Sorted(maps.Keys(props.Properties)))
	}
	if _, ok := object[key]; ok && g.oneIn(10) {
		delete(object, key)
		return
	}
	object[key] = g.change(object[key], childOf(props, key))
}

func isEnvelope(key string) bool { return key == "apiVersion" || key == "kind" || key == "metadata" }

func childOf(props *model.Props, key string) *model.Props {
	if values := props.AdditionalProperties; values != nil && values.Schema != nil {
		return values.Schema
	}
	return new(props.Properties[key])
}

// value makes a value that is likely to be valid.
func (g *generator) value(props *model.Props, depth int) any {
	switch {
	case len(props.Enum) > 0 && !g.oneIn(20):
		var option any
		_ = utiljson.Unmarshal(pick(g, props.Enum).Raw, &option)
		return option
	case props.XIntOrString && g.oneIn(2), props.Type == "integer", props.Type == "number" && g.oneIn(2):
		return g.integer(props)
	case props.Type == "number":
		return float64(g.integer(props)%1000) + pick(g, []float64{0.5, 0.25, -0.5})
	case props.Type == "boolean":
		return g.oneIn(2)
	case props.Type == "object":
		return g.object(props, depth)
	case props.Type == "array":
		items := []any{}
		for range pick(g, []int{0, 1, 1, 1, 2}) {
			items = append(items, g.value(props.Items.Schema, depth+1))
		}
		return items
	}
	return g.text(props)
}

func (g *generator) object(props *model.Props, depth int) map[string]any {
	object := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(props.Properties)) {
		if slices.Contains(props.Required, name) || depth < 4 && g.oneIn(max(2, len(props.Properties)/2)) {
			object[name] = g.value(childOf(props, name), depth+1)
		}
	}
	if props.AdditionalProperties != nil {
		for range g.IntN(3) {
			object[pick(g, g.strings)] = g.value(childOf(props, ""), depth+1)
		}
	}
	return object
}

func (g *generator) integer(props *model.Props) int64 {
	if bound := pick(g, []*float64{props.Minimum, props.Minimum, props.Maximum, nil}); bound != nil {
		return int64(*bound) + pick(g, []int64{0, 0, 0, 1, -1})
	}
	return pick(g, g.integers)
}

func (g *generator) text(props *model.Props) string {
	pattern := props.Pattern
	if format, ok := formats.Lookup(props.Format); ok {
		pattern = format.Patterns[0]
	}
	if pattern == "" || g.oneIn(4) {
		return pick(g, g.strings)
	}
	if g.matching[pattern] == nil {
		strings := rapid.StringMatching(pattern)
		for i := range 6 {
			g.matching[pattern] = append(g.matching[pattern], strings.Example(int(*seed)*6+i))
		}
	}
	return pick(g, g.matching[pattern])
}
