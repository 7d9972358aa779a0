package query

import "testing"

func TestSpellingsOfOneThingAreAlikeAndNoOthers(t *testing.T) {
	things := [][]string{
		{
			"02:00:00:a1:12:01", "02-00-00-A1-12-01", "0200.00a1.1201", "0200-00a1-1201", "020000-a11201", "020000A11201",
			"2:0:0:a1:12:1", "02 00 00 a1 12 01", "01-02-00-00-a1-12-01", " 02:00:00:a1:12:01\r\n",
		},
		{"01:02:00:00:a1:12", "1:2:0:0:a1:12"},
		{"10.0.1.11", "10.0.1.11/24", "10.0.1.11:443", "::ffff:10.0.1.11", "HTTPS://10.0.1.11:8443/redfish/v1"},
		{"10.0.11.1"},
		// Both have twelve digits.
		{"192.168.100.200"}, {"19:21:68:10:02:00"},
		{"fe80::a", "FE80:0000:0:0:0:0:0:000A", "[fe80::a]", "[fe80::a]:623", "fe80::a%eth0", "fe80::a/64", "http://[fe80::a]"},
		{"bmc.example.com", "BMC.example.com.", "https://bmc.example.com/"},
		{"0x5000c500a1b2c3d4", "naa.5000C500A1B2C3D4", "5000c500a1b2c3d4"},
		{"n-1-11"}, {"n-11-1"},
	}
	owners := map[string]int{}
	for i, spellings := range things {
		for _, spelling := range spellings {
			key := canonical(spelling)
			if owner, taken := owners[key]; key != canonical(spellings[0]) || taken && owner != i {
				t.Errorf("%q, a spelling of %q, is taken for %q", spelling, spellings[0], key)
			}
			// Narrowing goes by the loose form, and must keep whatever matches.
			if loose(spelling) != loose(spellings[0]) {
				t.Errorf("%q is loosely %q, and %q is %q", spelling, loose(spelling), spellings[0], loose(spellings[0]))
			}
			owners[key] = i
		}
	}
}
