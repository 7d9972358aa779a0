package compat

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/validate"

	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

// compareLimits passes a limit only if one of the earlier limits implies it.
func (p *place) compareLimits() {
	for _, limit := range p.after.Constraints {
		switch limit.Keyword {
		case model.UniqueItems: // part of the list type
		case model.Enum:
			p.compareEnum(limit)
		case model.Pattern:
			p.comparePattern(limit)
		case model.Format:
			p.compareFormat(limit)
		default:
			p.compareBound(limit)
		}
	}
	for _, keyword := range []model.Keyword{model.Pattern, model.Enum} {
		_, had := p.before.Constraint(keyword)
		if _, has := p.after.Constraint(keyword); had && !has {
			p.report(Surprises, "", "%s removed", keyword)
		}
	}
	if was := textFormat(p.before); was != "" && textFormat(p.after) == "" {
		// CEL reads a string of these formats as a time or as bytes.
		if slices.Contains([]string{"byte", "date", "date-time", "duration"}, was) && p.isReadByRule() {
			p.report(CannotJudge, "", "format %s removed, so a rule reads it as text", quote(was))
		} else {
			p.report(Surprises, "", "format %s removed", quote(was))
		}
	}
}

// textFormat names the format of a string, if the server checks it.
func textFormat(s *model.Schema) string {
	limit, _ := s.Constraint(model.Format)
	format, _ := formats.Lookup(limit.Value)
	return format.Name
}

func (p *place) compareEnum(limit model.Constraint) {
	if _, had := p.before.Constraint(model.Enum); !had {
		p.report(Breaks, model.Enum, "now %s", limit.Describe(quote))
		return
	}
	was, is := allowed(p.before.Constraints), allowed([]model.Constraint{limit})
	for option := range was {
		if !is[option] {
			p.report(Breaks, model.Enum, "enum value %s removed", quote(option))
		}
	}
	for option := range allowed(p.after.Constraints) {
		if !was[option] {
			p.report(Surprises, model.Enum, "enum value %s added", quote(option))
		}
	}
}

// allowed returns the values that every enum among the limits has, as JSON.
func allowed(limits []model.Constraint) (common map[string]bool) {
	for _, limit := range limits {
		if limit.Keyword != model.Enum {
			continue
		}
		options := map[string]bool{}
		for _, option := range limit.Options() {
			if text := model.JSON(option); common == nil || common[text] {
				options[text] = true
			}
		}
		common = options
	}
	return common
}

func (p *place) comparePattern(limit model.Constraint) {
	matcher, err := regexp.Compile(limit.Value)
	if slices.Contains(p.before.Constraints, limit) || err == nil && p.holdsForEachOption(matcher.MatchString) {
		return
	}
	if _, had := p.before.Constraint(model.Pattern); had {
		p.report(CannotJudge, model.Pattern, "pattern changed to %s", quote(limit.Value))
	} else {
		p.report(CannotJudge, model.Pattern, "new pattern %s", quote(limit.Value))
	}
}

func (p *place) compareFormat(limit model.Constraint) {
	format, checksText := formats.Lookup(limit.Value)
	switch {
	case slices.Contains(p.before.Constraints, limit), checksText && format.Name == textFormat(p.before):
	case p.after.Kind == model.Integer && limit.Value == "int32":
		if !p.isImplied(int32Range[0]) || !p.isImplied(int32Range[1]) {
			p.report(Breaks, model.Format, "now limited to 32 bits")
		}
	case p.after.Kind == model.Number && limit.Value == "float":
		p.report(Breaks, model.Format, "now limited to 32 bits")
	// Where there is no type, even the format that takes any text refuses what is not text.
	case checksText && p.after.Kind != model.Integer && p.after.Kind != model.Number, limit.Value == "password" && p.after.Kind == model.Any:
		p.report(Breaks, model.Format, "now has the format %s", quote(limit.Value))
	}
}

var int32Range = []model.Constraint{
	{Keyword: model.Minimum, Value: strconv.Itoa(math.MinInt32)},
	{Keyword: model.Maximum, Value: strconv.Itoa(math.MaxInt32)},
}

func (p *place) compareBound(limit model.Constraint) {
	if !fits(limit, p.after) && (fits(limit, p.before) || !slices.Contains(p.before.Constraints, limit)) {
		p.report(Breaks, limit.Keyword, "%s %s is not a value of the field's type, so the server refuses every value", limit.Keyword, limit.Value)
		return
	}
	if p.isImplied(limit) || p.holdsForEachOption(func(option string) bool { return hasLength(option, limit) }) {
		return
	}
	var was []string
	for _, old := range p.before.Constraints {
		if inclusive(old.Keyword) == inclusive(limit.Keyword) {
			was = append(was, old.Describe(quote))
		}
	}
	p.report(Breaks, inclusive(limit.Keyword), "now %s, was %s", limit.Describe(quote), cmp.Or(strings.Join(was, " and "), "unbounded"))
}

// holdsForEachOption settles a limit on a string that had an enum, as when the enum gives way to a pattern.
func (p *place) holdsForEachOption(test func(option string) bool) bool {
	enum, had := p.before.Constraint(model.Enum)
	return had && !slices.ContainsFunc(enum.Options(), func(option any) bool {
		text, isText := option.(string)
		return !isText || !test(text)
	})
}

func hasLength(text string, limit model.Constraint) bool {
	length := float64(utf8.RuneCountInString(text))
	return limit.Keyword == model.MinLength && length >= numberOf(limit) || limit.Keyword == model.MaxLength && length <= numberOf(limit)
}

// fits reports whether the server can use a bound on a number. It takes a CRD with one that it cannot.
func fits(limit model.Constraint, s *model.Schema) bool {
	if !s.Served || !slices.Contains([]model.Keyword{model.Minimum, model.Maximum, model.MultipleOf}, inclusive(limit.Keyword)) {
		return true
	}
	format, _ := s.Constraint(model.Format)
	return validate.IsValueValidAgainstRange(numberOf(limit), string(s.Kind), format.Value, "", "") == nil
}

func inclusive(keyword model.Keyword) model.Keyword {
	switch keyword {
	case model.ExclusiveMinimum:
		return model.Minimum
	case model.ExclusiveMaximum:
		return model.Maximum
	}
	return keyword
}

func numberOf(limit model.Constraint) float64 {
	n, _ := strconv.ParseFloat(limit.Value, 64) // the model wrote it from a number
	return n
}

func (p *place) isImplied(limit model.Constraint) bool {
	known := slices.Concat(p.before.Constraints, []model.Constraint{
		{Keyword: model.MinLength, Value: "0"}, {Keyword: model.MinItems, Value: "0"}, {Keyword: model.MinProperties, Value: "0"},
	})
	if p.before.Kind == model.Integer {
		known = append(known, model.Constraint{Keyword: model.MultipleOf, Value: "1"})
		if slices.Contains(known, model.Constraint{Keyword: model.Format, Value: "int32"}) {
			known = append(known, int32Range...)
		}
	}
	return slices.ContainsFunc(known, func(old model.Constraint) bool {
		return old == limit || inclusive(old.Keyword) == inclusive(limit.Keyword) && implies(old, limit, p.after)
	})
}

// implies compares two bounds of one sort on the values of s.
func implies(old, limit model.Constraint, s *model.Schema) bool {
	was, is := numberOf(old), numberOf(limit)
	areWhole := was == math.Trunc(was) && is == math.Trunc(is)
	if limit.Keyword == model.MultipleOf {
		return areWhole && math.Mod(was, is) == 0
	}
	if strings.HasPrefix(string(inclusive(limit.Keyword)), "min") {
		was, is = -was, -is
	}
	wasOpen, isOpen := old.Keyword != inclusive(old.Keyword), limit.Keyword != inclusive(limit.Keyword)
	forFractions := was < is || was == is && (wasOpen || !isOpen)
	// The server cuts the fraction off a bound before it compares an integer with it.
	gap := math.Trunc(is) - math.Trunc(was)
	forIntegers := gap >= 1 || gap == 0 && (wasOpen || !isOpen) || gap == -1 && wasOpen && !isOpen
	if s.Kind == model.Integer && areWhole {
		return forIntegers
	}
	return forFractions && (forIntegers || !s.Served)
}
