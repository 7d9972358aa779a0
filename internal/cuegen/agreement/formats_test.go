package agreement

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
	"wrought.dev/wrought/test/harness/testtool"
)

var uuids = []string{
	"123e4567-e89b-32d3-a456-426614174000", "123E4567E89B42D3A456426614174000", "123e4567-e89b-52d3-b456-426614174000",
	"123e4567-e89b-42d3-c456-426614174000", "{123e4567-e89b-12d3-a456-426614174000}", "123e4567-e89b-12d3-a456-42661417400",
}

var isbns = []string{"0321751043", "0321751044", "0-8044-2957-X", "0-8044-2957-x", "978-0321751041", "978 0321751042", "978032175104"}

// boundaries holds strings on both sides of each format's lines. The oracle says which side.
var boundaries = map[string][]string{
	"bsonobjectid": {"507f1f77bcf86cd799439011", "507F1F77BCF86CD799439011", "507f1f77bcf86cd79943901", "507f1f77bcf86cd79943901g"},
	"byte":         {"", "YQ==", "YQ", "YWI=", "YWJj", "YQ==YQ==", "-_-_", "+/+/", "YWJj\n"},
	"cidr":         {"10.0.0.0/8", "10.0.0.1/32", "10.0.0.0/33", "010.0.0.0/08", "::/0", "::/129", "00000::1/0128", "10.0.0.0", "::ffff:1.2.3.4/100", "fe80::1%a/64"},
	"creditcard":   {"4111111111111111", "4111-1111 x 1111-1111", "4111111111111112", "378282246310005", "30569309025904", "9111111111111110", "4222222222222"},
	"date":         {"2024-02-29", "2023-02-29", "1900-02-29", "2000-02-29", "0000-02-29", "2024-04-31", "2024-1-01", "2024-13-01", "2024-01-01T00:00:00Z"},
	"date-time": {
		"2024-01-01T00:00:00Z", "2024-01-01t23:59:59z", "2024-01-01T24:00:00Z", "2024-01-01T23:59:60Z", "2024-01-01T00:00:00", "2024-01-01 00:00:00Z",
		"2024-01-01T00:00:00.123456789012+99:99", "2024-01-01T00:00:00,5Z", "2024-01-01T00:00:00ZT", "2023-02-29T00:00:00Z",
	},
	"duration": {"1d", "1h30m", "1.5h", "0", "00", "", "1", "-1s", "22 ns", "3 Weeks", "1y", "1 hrs", "P1D", "1.h", ".5s", "1µs", "1μs", "about 5 min or so", "5mo"},
	"email": {
		"a@example.com", "a@b", "a", "A B <a@example.com>", `"a b"@example.com`, `""@example.com`, "a..b@example.com", "a@example.com.", "é@example.com",
		"a@[10.0.0.1]", "a@example.com (a (b) c)", "a@example.com, b@example.com", "team: a@example.com;", "team:;", " a@ example.com ", "<a@example.com",
	},
	"hexcolor": {"#fff", "FFFFFF", "#ffff", "#ggg", ""},
	"hostname": {
		"a", "a-b", "a-b-c", "ab-c", "example.com", "example.com.", "1.2.3.4", "a.b", "a_b.example.com", "é.example.com", "-a.example.com", "",
		strings.Repeat("a", 63) + ".com", strings.Repeat("a", 64), strings.Repeat("é", 32) + ".com",
		strings.Repeat("a.", 126) + "com", strings.Repeat("a.", 126) + "info", strings.Repeat("é.", 85) + "com",
	},
	"ipv4":           {"10.0.0.1", "010.0.0.0001", "256.0.0.1", "10.0.1", "10.0.0.1.", "::ffff:10.0.0.1", "::010.0.0.1", "::1", " 10.0.0.1", "1:2:3:4:5:6:1.2.3.4", "1:2:3:4:5:6::1.2.3.4"},
	"ipv6":           {"::", "::1", "1::", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::", "1:2:3:4::5:6:7:8", "00001::", "::ffff:1.2.3.4", "::01.2.3.4", "fe80::1%eth0", "10.0.0.1", "1::2::3"},
	"isbn":           isbns,
	"isbn10":         isbns,
	"isbn13":         isbns,
	"k8s-long-name":  {"a.b-c", "A", "a.", "a..b", strings.Repeat("a", 253), strings.Repeat("a", 254), ""},
	"k8s-short-name": {"a-b", "1", "a.b", "-a", strings.Repeat("a", 63), strings.Repeat("a", 64), ""},
	"mac":            {"02:00:00:00:00:0A", "02-00-00-00-00-01", "0200.0000.0001", "020000000001", "02:00-00:00:00:01", "02:00:00:00:00", "02:00:00:00:00:00:00:01", "2:0:0:0:0:1"},
	"rgbcolor":       {"rgb(0,0,0)", "rgb( 255 , 10,\t199 )", "rgb(256,0,0)", "rgb(01,0,0)", "RGB(0,0,0)"},
	"ssn":            {"123-45-6789", "123 45-6789", "123456789", "123-456789"},
	"uri": {
		"https://example.com/a?b#c", "/a b", "a/b", "", "*", "mailto:a@example.com", "a:", "//example.com", "https://a b/", "https://example.com#a", "https://example.com:x",
		"/%zz", "/?%zz", "https://u:p@example.com:80", "https://[::1]:80/", "https://[::1/", "https://[1.2.3.4]/", "https://%41/", "https://é.example.com", "/\n", "1a://b",
		"https://a:1,b:2", "HTTP://a:1,b:2", "httpx://a:1,b:2", "htt://a:1,b:2", "db://a:1,b:2",
	},
	"uuid":  uuids,
	"uuid3": uuids,
	"uuid4": uuids,
	"uuid5": uuids,
}

func TestFormatsHaveTheServersBoundaries(t *testing.T) {
	testtool.Slow(t)
	for _, format := range formats.All {
		t.Run(format.Name, func(t *testing.T) {
			t.Parallel()
			c := testCase{Field: &model.Props{Type: "string", Format: format.Name}}
			_, judges := generate(t, testtool.WriteFile(t, "crd.json", mustJSON(t, c.crd(0))))
			j := judges[0]
			j.jsonSchemaMayAccept = format.Arithmetic

			verdicts := map[bool]int{}
			for _, text := range boundaries[format.Name] {
				verdicts[j.compare(t, c.object(0, text)).server.err == nil]++
			}
			if len(verdicts) < 2 {
				t.Errorf("the boundary values are all on one side: %v", verdicts)
			}

			// Strings made from the pattern show that it is not too wide, and edits of the boundary values that it is not too narrow.
			random, matching := rand.New(rand.NewPCG(*seed, 0)), rapid.StringMatching(format.Patterns[0])
			for i := 0; i < 100**effort && !t.Failed(); i++ {
				if !slices.Contains([]string{"uri", "email", "duration"}, format.Name) {
					j.compare(t, c.object(0, matching.Example(i)))
				}
				j.compare(t, c.object(0, edit(random, boundaries[format.Name])))
			}
		})
	}
}

// edit inserts, replaces or deletes one character of a sample, with one from another.
func edit(random *rand.Rand, samples []string) string {
	text, alphabet := []rune(samples[random.IntN(len(samples))]), []rune(strings.Join(samples, ""))
	at := random.IntN(len(text) + 1)
	var inserted []rune
	if random.IntN(3) > 0 {
		inserted = []rune{alphabet[random.IntN(len(alphabet))]}
	}
	return string(slices.Replace(text, at, min(len(text), at+random.IntN(2)), inserted...))
}
