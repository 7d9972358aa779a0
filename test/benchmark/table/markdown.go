package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// result is a line of `go test -bench`, from BenchmarkFeature/the/case/by=tool.
type result struct {
	feature, scenario, tool string
	seconds                 float64
	// others are the other metrics, each with its unit.
	others []string
}

var (
	resultLine = regexp.MustCompile(`(?m)^Benchmark([^/\s]+?)(?:/(\S*?))??(?:/by=(\S+?))?(?:-\d+)?\s+\d+\s+([\d.]+) ns/op(.*)$`)
	metric     = regexp.MustCompile(`([\d.]+) (\S+)`)
	repeatMark = regexp.MustCompile(`#\d+`)
	wordStart  = regexp.MustCompile(`([a-zA-Z])([A-Z][a-z])`)
)

func parse(output string) []result {
	var results []result
	for _, line := range resultLine.FindAllStringSubmatch(output, -1) {
		nanoseconds, _ := strconv.ParseFloat(line[4], 64)
		r := result{feature: line[1], scenario: repeatMark.ReplaceAllString(line[2], ""), tool: strings.ReplaceAll(line[3], "_", " "), seconds: nanoseconds / 1e9}
		for _, m := range metric.FindAllStringSubmatch(line[5], -1) {
			value, _ := strconv.ParseFloat(m[1], 64)
			r.others = append(r.others, rounded(value)+" "+strings.TrimPrefix(m[2], "peak-"))
		}
		results = append(results, r)
	}
	return medians(results)
}

// medians keeps, of the rounds of one benchmark, the one with the middle time.
func medians(results []result) (kept []result) {
	rounds := map[[3]string][]result{}
	var order [][3]string
	for _, r := range results {
		name := [3]string{r.feature, r.scenario, r.tool}
		if rounds[name] == nil {
			order = append(order, name)
		}
		rounds[name] = append(rounds[name], r)
	}
	for _, name := range order {
		slices.SortFunc(rounds[name], func(a, b result) int { return cmp.Compare(a.seconds, b.seconds) })
		kept = append(kept, rounds[name][len(rounds[name])/2])
	}
	return kept
}

func rounded(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// markdown gives a table to each feature and a row to each case. The case's
// first tool is ours, and the others are its peers.
func markdown(results []result) string {
	var text strings.Builder
	for i := 0; i < len(results); {
		ours := results[i]
		if i == 0 || results[i-1].feature != ours.feature {
			fmt.Fprintf(&text, "\n### %s\n\n| Case | Seconds | Peak memory and more | Peers |\n|---|--:|---|---|\n", wordStart.ReplaceAllString(ours.feature, "$1 $2"))
		}
		var peers []string
		for i++; i < len(results) && results[i].feature == ours.feature && results[i].scenario == ours.scenario; i++ {
			peer := results[i]
			figures := append([]string{rounded(peer.seconds) + " s"}, peer.others...)
			peers = append(peers, fmt.Sprintf("%s: %s (**%.2f×**)", peer.tool, strings.Join(figures, ", "), peer.seconds/ours.seconds))
		}
		fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", strings.ReplaceAll(ours.scenario, "/", " "), rounded(ours.seconds), strings.Join(ours.others, ", "), strings.Join(peers, "; "))
	}
	return text.String()
}
