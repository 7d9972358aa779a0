package view

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// group is a group of an Ansible inventory in YAML.
type group struct {
	Hosts    map[string]variables `yaml:"hosts,omitempty"`
	Children map[string]*group    `yaml:"children,omitempty"`

	// of is the name in the values, which the group's own may spell differently.
	of string
}

type variables map[string]literal

// literal is text that Ansible reads neither as a number nor as a template.
type literal string

func (l literal) MarshalYAML() (any, error) {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: string(l), Style: yaml.DoubleQuotedStyle}
	if strings.ContainsAny(node.Value, "{#") {
		node.Tag = "!unsafe"
	}
	return node, nil
}

// identifier spells a name as Ansible wants its groups and variables.
var identifier = strings.NewReplacer("-", "_", ".", "_", "/", "_", " ", "_").Replace

func writeInventory(w io.Writer, machines []machine) error {
	all := group{Hosts: map[string]variables{}, Children: map[string]*group{}}
	for _, m := range machines {
		all.Hosts[m.Name] = variablesOf(m)
		for _, of := range groupsOf(m) {
			name := identifier(of)
			g := cmp.Or(all.Children[name], &group{Hosts: map[string]variables{}, of: of})
			if g.of != of {
				return fmt.Errorf("%s and %s would be one group in Ansible, %s; rename one, or leave it out with -l", g.of, of, name)
			}
			g.Hosts[m.Name], all.Children[name] = variables{}, g
		}
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	if err := encoder.Encode(map[string]group{"all": all}); err != nil {
		return err
	}
	return encoder.Close()
}

func variablesOf(m machine) variables {
	own := variables{}
	for _, fact := range facts {
		if text := fact.Cell(m); text != "" {
			own["wrought_"+identifier(fact.Name)] = literal(text)
		}
	}
	own["ansible_host"] = cmp.Or(own["wrought_address"], own["wrought_hostname"])
	return own
}

func groupsOf(m machine) (groups []string) {
	add := func(kind, name string) {
		if name != "" {
			groups = append(groups, kind+" "+name)
		}
	}
	at := m.Location()
	add("pool", m.Pool())
	add("model", m.Model())
	add("site", string(at.Site))
	if at.Rack != "" {
		// Two sites may each have a rack of one name.
		add("rack", joined("/", string(at.Site), string(at.Rack)))
	}
	if m.Spec.Instance.OutOfService != "" {
		groups = append(groups, outOfService.Name)
	}
	return groups
}
