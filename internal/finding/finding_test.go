package finding_test

import (
	"encoding/json"
	"testing"

	"wrought.dev/wrought/internal/finding"
)

func TestAFindingAsTextAndAsJSON(t *testing.T) {
	at := finding.Position{File: "f", Line: 2, Column: 3}
	label := finding.Place{Position: at, Machine: "n1", Field: finding.Path{"labels", "example.com/a"}}
	clash := label.Finding(finding.Duplicate, "is also on n2")
	clash.Other = &finding.Place{Position: finding.Position{File: "g", Line: 4}, Machine: "n2"}
	const place = `{"file":"f","line":2,"column":3,`
	for _, c := range []struct {
		finding.Finding
		text, json string
	}{
		{finding.At(at, finding.Syntax, "a\nb"), "f:2:3: a\uFFFDb", place + `"message":"a\nb"}`},
		{label.Finding(finding.InvalidValue, "is wrong"), "f:2:3: n1: labels.example.com/a: is wrong", place + `"machine":"n1","field":"labels.example.com/a","message":"is wrong"}`},
		{clash, "f:2:3: n1: is also on n2 (g:4)", place + `"machine":"n1","field":"labels.example.com/a","message":"is also on n2","other":{"file":"g","line":4,"machine":"n2"}}`},
	} {
		if got := c.String(); got != c.text {
			t.Errorf("got %s, want %s", got, c.text)
		}
		if got, err := json.Marshal(c.Finding); err != nil || string(got) != c.json {
			t.Errorf("got %s, %v, want %s", got, err, c.json)
		}
	}
}
