package sheet_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"wrought.dev/wrought/internal/importer/sheet"
)

var layout = sheet.Layout{Keep: []string{"owner"}, Columns: []sheet.Column{
	{Name: "mac", Required: true, Form: sheet.MAC},
	{Name: "ip", Required: true, Form: sheet.IP},
	{Name: "password", Secret: true},
	{Name: "serial", Form: sheet.Text},
}}

// read gives a line for each row and finding. In text, A and B stand for a MAC and an address.
func read(text string) string {
	got := layout.Read("f", []byte(strings.NewReplacer("A", "02:00:00:00:00:01,10.0.0.1", "B", "020000000002,10.0.0.2").Replace(text)))
	var lines []string
	for _, row := range got.Rows {
		lines = append(lines, fmt.Sprintf("%d[%s|%s|%s]", row.At.Line, row.Get("password").Text(), row.Get("serial").Text(), row.Get("owner").Text()))
	}
	for _, found := range got.Findings {
		cause, _, _ := strings.Cut(found.Message, ";")
		lines = append(lines, fmt.Sprintf("%d: %s", found.Line, cause))
	}
	return strings.Join(lines, "\n")
}

func TestRead(t *testing.T) {
	const quote = ": a quote is out of place or not closed"
	for name, c := range map[string]struct{ text, want string }{
		"any line end":             {"mac,ip,password\rA,p\r\nB,q\n", "2[p||]\n3[q||]"},
		"spaces in a password":     {"mac,ip,password\nA, p \nB, \" q \"", "2[p||]\n3[ q ||]"},
		"a wrapped header":         {"mac,ip,\"Serial\n\"\nA,s", "3[|s|]"},
		"a column that is kept":    {"mac,ip,Owner,pw\nA,me,p", "2[||me]"},
		"a remark of two lines":    {"mac,ip,serial,notes\nA,s,\"one\ntwo\"\nB,t,", "2[|s|]\n4[|t|]"},
		"joined files":             {"mac,ip,serial\nA,s\nmac,ip,password\nB,p", "2[|s|]\n4[p||]"},
		"a comment":                {"mac,ip,password\n#A,p\n# none\nB,q", "4[q||]"},
		"a password with #":        {"password,mac,ip\n#p,A", "2[#p||]"},
		"ragged, without secrets":  {"mac,ip,serial\nA\nB,s,,", "2[||]\n3[|s|]"},
		"ragged, behind a secret":  {"password,mac,ip,serial\np,A\nq,B,s,,", "2[p||]\n3[q|s|]"},
		"ragged, with no password": {"mac,ip,password,serial\nA", "2[||]"},
		"a padded header":          {"mac,ip,password,,\nA,p\nB,q,,", "2[p||]\n3[q||]"},

		"a separator in a password": {"mac,ip,password,serial\nA,p,q,", "2: the row has 5 cells and the header has 4"},
		"under a padded header":     {"mac,ip,password,\nA,p,q", "2: the row has a cell after the header's last name"},
		"a forgotten cell":          {"mac,ip,serial,password\nA,p", "2: the row has 3 cells and the header has 4"},
		"a cell out of place":       {"mac,ip,password,serial\np,10.0.0.1,,s", "2: is not a MAC address such as 02:00:00:00:00:01"},
		"an open quote":             {"mac,ip,password\nA,\"p\nB,q", "3[q||]\n2" + quote},
		"two stray quotes":          {"mac,ip,notes\nA,\"p\nB,q\nB,r\"\nA,", "3[||]\n5[||]\n2" + quote + "\n4" + quote},
		"a password of two lines":   {"mac,ip,password\nA,\"p\nq\"", "2: has a line break"},
		"a header with no end":      {"mac,ip,password,serialA,p,s", "1: the header runs into a row"},
		"a header's stray quote":    {"mac,ip,\"password\nA,p\"\nB,q", "1: the header runs into a row"},
		"a row above the header":    {"Rack 7\nA,p\nmac,ip,password\nB,q", "4[q||]\n2: the row is above the header"},
	} {
		if got := read(c.text); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

// FuzzPassword types any password into a row as it is, and also as a spreadsheet saves it.
func FuzzPassword(f *testing.F) {
	for _, seed := range []string{"", ",", ",,", `"`, `","`, "\n", "\r", "\"\n", " ", ";\t#"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		password := before + "s3cret" + after
		const header, start, last = "mac,ip,password,serial,notes\n", "02:00:00:00:00:01,10.0.0.1,", "02:00:00:00:00:02,10.0.0.2,p,last,\n"
		typed := layout.Read("f", []byte(header+start+password+",,\n"+last))
		shown := fmt.Sprint(typed.Findings, typed.Notes)
		for _, row := range typed.Rows {
			shown += row.Get("serial").Text()
		}
		// With a line break, the password may spell rows and headers of its own.
		oneLine := !strings.ContainsAny(password, "\r\n")
		if oneLine && (strings.Contains(shown, "s3cret") || !strings.HasSuffix(shown, "last")) || len(typed.Rows)+len(typed.Findings) < 2 {
			t.Errorf("%d rows, and %s", len(typed.Rows), shown)
		}

		saved := bytes.NewBufferString(header + start)
		if err := csv.NewWriter(saved).WriteAll([][]string{{password, "", ""}}); err != nil {
			t.Fatal(err)
		}
		if got := layout.Read("f", saved.Bytes()); oneLine && (len(got.Rows) != 1 || strings.TrimSpace(got.Rows[0].Get("password").Text()) != strings.TrimSpace(password)) {
			t.Errorf("%q gave %v", saved, got.Findings)
		}
	})
}

// FuzzRead checks that, whatever the text, only columns of the layout are handed on.
func FuzzRead(f *testing.F) {
	f.Add([]byte("title\r\nMAC;IP;Password;pw;owner\r\n020000000001; ::1;\" p\";q;\"a\nb\"\r\n#\r\nmac;ip\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		got := layout.Read("f", text)
		for _, row := range got.Rows {
			for _, cell := range row.Children {
				if !slices.Contains([]string{"mac", "ip", "password", "serial", "owner"}, cell.Key) || cell.Text() == "" || cell.At.Line < 2 {
					t.Errorf("got the cell %+v", cell)
				}
			}
		}
	})
}
