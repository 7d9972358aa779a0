package cuerule

import (
	"cmp"
	"fmt"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/model"
)

// Struct holds the checks of one struct: its own, and those of the scalars,
// lists and maps in its fields, which have no place for a comprehension.
type Struct struct {
	// Checks is CUE to put after the fields.
	Checks string
	// Aliases gives the name by which the checks refer to a field with a quoted label.
	Aliases map[string]string
	// Skipped lists what only the server can check.
	Skipped []Skipped

	slots     map[string]slot
	defaulted []hiddenField
	blocks    []string
	errors    int
}

// Skipped is a rule that has no equal in CUE.
type Skipped struct {
	Rule model.Rule
	// Field holds the value that the rule is on, or is "" for the struct itself.
	Field  string
	Reason string
}

type hiddenField struct {
	name string
	expr expr
}

// ForStruct translates the checks of a struct.
func ForStruct(s *model.Schema) (*Struct, error) {
	st := &Struct{Aliases: map[string]string{}, slots: map[string]slot{}}
	names := st.declareFields(s)
	self := value{defined: always, schema: s, self: st}
	st.addChecks(site{value: self, names: names, within: func(c cond) cond { return c }}, s)
	for _, f := range s.Fields {
		slot := self.field(f)
		slot.value.defined = always
		st.visit(site{
			value: slot.value, names: names, path: cuetext.Message{{Text: f.Name}},
			within: func(c cond) cond { return and(slot.filled, c) },
		})
	}
	return st, st.finish()
}

func (st *Struct) declareFields(s *model.Schema) *scope {
	names := &scope{names: map[string]bool{}}
	for _, f := range s.Fields {
		names.names[f.Name] = true
	}
	for _, f := range s.Fields {
		name := f.Name
		if !cuetext.IsPlain(name) {
			name = names.declare(name + "Field")
			st.Aliases[f.Name] = name
		}
		slot := fieldSlot(cuetext.Term("%s", name), f)
		if slot.value.expr.String() != name {
			// CUE evaluates a hidden field once, but a let at each use.
			name = names.declare(f.Name + "OrDefault")
			st.defaulted = append(st.defaulted, hiddenField{"_" + name, slot.value.expr})
			slot.value.expr = cuetext.Term("_%s", name)
		}
		st.slots[f.Name] = slot
	}
	return names
}

// site is a value somewhere in the struct's fields.
type site struct {
	value value
	names *scope
	// path leads to the value.
	path cuetext.Message
	// within turns a condition on the value into one on the struct.
	within func(cond) cond
}

func (at site) field() string {
	if len(at.path) == 0 {
		return ""
	}
	return at.path[0].Text
}

func (st *Struct) visit(at site) {
	s := at.value.schema
	if s.IsStruct() {
		if s.Type != nil {
			st.addChecks(at, s.Added()) // the rest is in the struct's own definition
		}
		return
	}
	st.addChecks(at, s)
	if s.Element == nil {
		return
	}
	key, names := at.names.fresh(map[bool]string{true: "key", false: "i"}[s.IsMap()])
	item, names := names.fresh("item")
	l := at.value.loop(key, item)
	inner := site{value: l.element.value, names: names, path: at.path.With(cuetext.MessagePart{Text: "[", Value: l.key.expr}, cuetext.MessagePart{Text: "]"})}
	inner.value.defined = always
	inner.within = func(c cond) cond { return at.within(l.some(and(l.element.filled, c))) }
	st.visit(inner)
	if s.Key != nil {
		inner.value, inner.value.schema = l.key, s.Key
		st.visit(inner)
	}
}

func (st *Struct) addChecks(at site, s *model.Schema) {
	for _, check := range shapeChecks(at.value, s, at.names) {
		st.add(at, check.holds, cuetext.MessagePart{Text: check.message})
	}
	for _, rule := range s.Rules {
		holds, message, err := translate(rule, at.value, at.names)
		if err != nil {
			st.Skipped = append(st.Skipped, Skipped{rule, at.field(), err.Error()})
			continue
		}
		located := at
		if rule.FieldPath != "" && len(at.path) == 0 {
			located.path = cuetext.Message{{Text: strings.TrimPrefix(rule.FieldPath, ".")}}
		} else if rule.FieldPath != "" {
			located.path = at.path.With(cuetext.MessagePart{Text: rule.FieldPath})
		}
		st.add(located, holds, message)
	}
}

func (st *Struct) add(at site, holds cond, text cuetext.MessagePart) {
	broken := at.within(holds.not())
	if same(broken, never) {
		return
	}
	if len(at.path) > 0 {
		text.Text = ": " + text.Text
	}
	st.errors++
	head := cmp.Or(wrap(clauses(broken, facts{}, true)), "if true")
	st.blocks = append(st.blocks, fmt.Sprintf("%s {\n\"rule %d\": %s\n}\n", head, st.errors, cuetext.Refusal(at.path.With(text))))
}

// wrap puts clauses on one line when they are short.
func wrap(clauses []string) string {
	if line := strings.Join(clauses, " "); len(line) <= 90 {
		return line
	}
	return strings.Join(clauses, "\n")
}

// finish keeps only the hidden fields and aliases in use.
func (st *Struct) finish() error {
	st.Checks = strings.Join(st.blocks, "\n")
	if len(st.defaulted)+len(st.Aliases) == 0 {
		return nil
	}
	used, err := identifiers(st.Checks)
	if err != nil {
		return err
	}
	var fields string
	for _, f := range st.defaulted {
		if used[f.name] {
			fields += fmt.Sprintf("%s: %s\n", f.name, f.expr)
		}
	}
	if fields != "" {
		st.Checks = fields + "\n" + st.Checks
		if used, err = identifiers(st.Checks); err != nil {
			return err
		}
	}
	for field, alias := range st.Aliases {
		if !used[alias] {
			delete(st.Aliases, field)
		}
	}
	return nil
}

// identifiers finds the names that the declarations refer to.
func identifiers(declarations string) (map[string]bool, error) {
	parsed, err := parser.ParseExpr("checks", "{\n"+declarations+"}")
	if err != nil {
		return nil, fmt.Errorf("cuegen wrote CUE that does not parse: %w\n%s", err, declarations)
	}
	names := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			ast.Walk(node.X, visit, nil)
			return false
		case *ast.Ident:
			names[node.Name] = true
		}
		return true
	}
	ast.Walk(parsed, visit, nil)
	return names, nil
}
