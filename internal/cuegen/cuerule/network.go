package cuerule

import (
	"cuelang.org/go/cue/token"

	"wrought.dev/wrought/internal/cuegen/cuetext"
	"wrought.dev/wrought/internal/cuegen/formats"
	"wrought.dev/wrought/internal/cuegen/model"
)

var networkFunctions = map[string]function{
	"isIP":   parses(parseIP),
	"isCIDR": parses(parseCIDR),
	"isURL": onStrings(1, func(_ *scope, args []value, defined cond) value {
		return test(defined, isRequestURI(args[0].expr))
	}),
	"ip": func(names *scope, args []value) (value, error) {
		if args[0].class == classCIDR {
			return addressOf(args[0]), nil
		}
		return conversion(classIP, parseIP)(names, args)
	},
	"cidr": conversion(classCIDR, parseCIDR),
	"url": conversion(classURL, func(text value) value {
		return scalar(model.String, text.expr, text.defined, isRequestURI(text.expr), evaluates(cuetext.Term("net.URL(%s)", text.expr)))
	}),
	"ip.isCanonical": onStrings(1, func(_ *scope, args []value, _ cond) value {
		ip := parseIP(args[0])
		return test(ip.defined, compare(ip.expr, token.EQL, args[0].expr, ip.defined))
	}),

	"family": method(classIP, func(ip value) value {
		return scalar(model.Integer, choose(compare(ip.expr, token.MAT, cuetext.String(":"), ip.defined), cuetext.Term("6"), cuetext.Term("4"), false), ip.defined)
	}),
	"isUnspecified":        addressTest("UnspecifiedIP"),
	"isLoopback":           addressTest("LoopbackIP"),
	"isLinkLocalMulticast": addressTest("LinkLocalMulticastIP"),
	"isLinkLocalUnicast":   addressTest("LinkLocalUnicastIP"),
	"isGlobalUnicast":      addressTest("GlobalUnicastIP"),

	"prefixLength": method(classCIDR, prefixLength),
	"masked": method(classCIDR, func(cidr value) value {
		cidr.expr = cuetext.Term(`"\(net.ParseCIDR(%s).prefix_addr)/\(%s)"`, cidr.expr, prefixLength(cidr).expr)
		return cidr
	}),
	"containsIP": func(names *scope, args []value) (value, error) {
		ip, err := conversion(classIP, parseIP)(names, args[1:])
		if err != nil {
			return value{}, err
		}
		return containsIP(args[0], ip), nil
	},
	"containsCIDR": func(names *scope, args []value) (value, error) {
		inner, err := conversion(classCIDR, parseCIDR)(names, args[1:])
		if err != nil {
			return value{}, err
		}
		inside := containsIP(args[0], addressOf(inner))
		narrower := compare(prefixLength(args[0]).expr, token.LEQ, prefixLength(inner).expr, inside.defined)
		return test(inside.defined, and(inside.whenTrue, narrower)), nil
	},

	"getScheme":   urlPart("strings.ToLower(%s)", `^(?:([a-zA-Z][-+.a-zA-Z0-9]*):)?`),
	"getHost":     urlPart("net.PathUnescape(%s)", `^(?:`+beforeHost+`([^/?#]*))?`),
	"getHostname": urlPart("net.PathUnescape(%s)", `^(?:`+beforeHost+`\[?([^/?#]*?)\]?(?::\d*)?(?:[/?#]|$))?`),
	"getPort":     urlPart("%s", `^(?:`+beforeHost+`[^/?#@]*:(\d*)(?:[/?#]|$))?`),
}

const beforeHost = `(?:[a-zA-Z][-+.a-zA-Z0-9]*:)?//(?:[^/?#]*@)?`

func parses(parse func(value) value) function {
	return onStrings(1, func(_ *scope, args []value, defined cond) value {
		args[0].defined = always
		return test(defined, parse(args[0]).defined)
	})
}

// plainAddress refuses zones and IPv4-mapped addresses, which CUE takes and CEL does not.
var plainAddress = cuetext.Unary(token.NMAT, cuetext.Pattern(`%|^::ffff:.*\.`))

func parseIP(text value) value {
	canonical := cuetext.Term("net.IPString(%s)", text.expr)
	return scalar(model.String, canonical, text.defined, conforms(canonical, plainAddress))
}

func parseCIDR(text value) value {
	// Adding nothing is how CUE spells a prefix in canonical form.
	canonical := cuetext.Term("net.AddIPCIDR(%s, 0)", text.expr)
	return scalar(model.String, canonical, text.defined, conforms(canonical, plainAddress))
}

func isRequestURI(text expr) cond {
	uri, _ := formats.Lookup("uri")
	return conforms(text, cuetext.FormatType(uri))
}

func method(of class, f func(value) value) function {
	return func(_ *scope, args []value) (value, error) {
		if args[0].class != of {
			return value{}, unsupported("this function on anything but a %s", of)
		}
		return f(args[0]), nil
	}
}

func addressTest(builtin string) function {
	return method(classIP, func(ip value) value {
		return test(ip.defined, isTrue(cuetext.Term("net.%s(%s)", builtin, ip.expr), ip.defined))
	})
}

func addressOf(cidr value) value {
	return scalar(model.String, cuetext.Term(`strings.Split(%s, "/")[0]`, cidr.expr), cidr.defined).inClass(classIP)
}

func prefixLength(cidr value) value {
	v := scalar(model.Integer, cuetext.Term("net.ParseCIDR(%s).prefix_len", cidr.expr), cidr.defined)
	v.bound = 128
	return v
}

func containsIP(cidr, ip value) value {
	defined := allDefined(cidr, ip)
	return test(defined, isTrue(cuetext.Term("net.InCIDR(%s, %s)", ip.expr, cidr.expr), defined))
}

// urlPart cuts out the pattern's group, since CUE has no URL parser that returns the parts.
func urlPart(format, pattern string) function {
	return method(classURL, func(url value) value {
		part := cuetext.Term("regexp.FindSubmatch(%s, %s)[1]", cuetext.Pattern(pattern), url.expr)
		return scalar(model.String, cuetext.Term(format, part), url.defined)
	})
}
