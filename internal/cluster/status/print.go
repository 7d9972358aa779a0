package status

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"wrought.dev/wrought/internal/cli/term"
)

const (
	// faultsShown is how many machines of a pool with one fault get their own lines.
	faultsShown = 5
	// namesShown is how many folded machines are named.
	namesShown = 2
)

var colors = map[metav1.ConditionStatus]term.Color{metav1.ConditionTrue: term.Green, metav1.ConditionFalse: term.Red, metav1.ConditionUnknown: term.Yellow}

// WriteText prints the tree as a table.
func (t Tree) WriteText(w io.Writer) error {
	out := term.NewWriter(w)
	if len(t.Fleets) == 0 {
		out.Line(term.Plain, "No machines found.")
		return out.Flush()
	}
	rows := []row{{cells: []string{"NAME", "PHASE", "READY", "REASON", "AGE"}, message: "MESSAGE"}}
	for _, fleet := range t.Fleets {
		rows = t.appendRows(rows, fleet, "", "", "")
	}
	printTable(out, rows, cmp.Or(t.Width, math.MaxInt))
	return out.Flush()
}

// appendRows adds a node and all below it. said is the message of the line above.
func (t Tree) appendRows(rows []row, node *Node, branch, trunk, said string) []row {
	age, message := "", node.Message
	if !node.Created.IsZero() {
		age = duration.HumanDuration(time.Since(node.Created))
	}
	if message == said && node.Kind != kindPool {
		message = ""
	}
	children := node.Children
	if node.Kind == kindPool && !t.Expand {
		children = fold(children)
	}
	below := trunk + "  "
	if len(children) > 0 {
		below = trunk + "│ "
	}
	rows = append(rows, row{colors[node.Ready], []string{branch + node.title(), node.Phase, string(node.Ready), node.Reason, age}, message, below})

	for i, child := range children {
		if i < len(children)-1 {
			rows = t.appendRows(rows, child, trunk+"├─", trunk+"│ ", node.Message)
		} else {
			rows = t.appendRows(rows, child, trunk+"└─", trunk+"  ", node.Message)
		}
	}
	return rows
}

func (n *Node) title() string {
	switch {
	case n.Kind == "":
		return n.Name
	case n.Namespace == "":
		return n.Kind + "/" + cmp.Or(n.Name, "(none)")
	}
	return n.Kind + "/" + n.Namespace + "/" + cmp.Or(n.Name, "(none)")
}

// fold puts faults first, and makes one line of machines that are alike. A fault
// that many share folds too, below a first machine that shows it in full.
func fold(machines []*Node) (lines []*Node) {
	type likeness struct {
		phase, reason, leaving string
		ready                  metav1.ConditionStatus
	}
	var order []likeness
	alike := map[likeness][]*Node{}
	for _, m := range machines {
		like := likeness{m.Phase, m.Reason, m.leaving, m.Ready}
		if alike[like] == nil {
			order = append(order, like)
		}
		alike[like] = append(alike[like], m)
	}
	rank := []metav1.ConditionStatus{metav1.ConditionFalse, "", metav1.ConditionTrue, metav1.ConditionUnknown}
	slices.SortStableFunc(order, func(a, b likeness) int { return slices.Index(rank, a.ready) - slices.Index(rank, b.ready) })

	for _, like := range order {
		group, word := alike[like], "machines"
		if len(group) == 1 && like.ready == "" {
			// A dead BMC is to be expected during a repair.
			alone := *group[0]
			alone.Children, group = nil, []*Node{&alone}
		}
		if len(group) == 1 || like.ready == metav1.ConditionFalse && len(group) <= faultsShown {
			lines = append(lines, group...)
			continue
		}
		if like.ready == metav1.ConditionFalse {
			lines, group, word = append(lines, group[0]), group[1:], "more like it"
		}
		names := make([]string, len(group))
		for i, m := range group {
			names[i] = m.Name
		}
		line := (&Node{Name: fmt.Sprintf("%d %s", len(group), word)}).summing(group)
		line.Reason, line.Message = like.reason, term.Some(names, namesShown)
		if like.leaving != "" {
			line.Message += ": " + like.leaving
		}
		lines = append(lines, line)
	}
	return lines
}
