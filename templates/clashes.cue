package templates

import "strings"

// Clashes takes sorted claims, and finds each that clashes with the one before.
Clashes: {
	input: [...string]

	let rows = [for claim in input {strings.Split(claim, "\t")}]
	findings: [
		for i, row in rows if i > 0
		let rival = rows[i-1]
		if row[0] == rival[0] && (rival[1] == "" || rival[1] == row[1]) {
			section: "machines"
			name:    row[2]
			field:   row[3]
			message: "\(row[0]) is also on \(rival[2])"
			other: {name: rival[2], field: rival[3]}
		},
	]
}
