package write

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/cluster/kube"
)

// privateField matches user data, and the other fields that may hold a secret
// or a copy of one.
var privateField = regexp.MustCompile(`(?i)(user-?data|vendor-?data|password|token|\.contents$|\.script$|staticHeaders|customRequestPayload|last-applied-configuration|agent-attributes)`)

// Private reports whether the change's values must not be shown.
func (c Change) Private() bool {
	return privateField.MatchString(c.Field)
}

// Censor takes the objects' private values out of a server's refusal. A webhook may
// quote any part of one, so this hides each word and each run that they have.
func Censor(err error, objects ...*kube.Object) error {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || kube.MissingPermission(err) != nil || kube.MissingNamespace(err) != nil {
		return err
	}
	censored := &apierrors.StatusError{ErrStatus: refusal.ErrStatus}
	censored.ErrStatus.Message, censored.ErrStatus.Details = hide(refusal.ErrStatus.Message, privateTexts(objects)), nil
	return censored
}

// runLength bytes in a row are a quotation, and no coincidence.
const runLength = 8

// A shorter word is no secret, and hiding it would blot out the message.
var word = regexp.MustCompile(`[\pL\pN]{4,}`)

func hide(message string, texts []string) string {
	parts := sets.New[string]()
	for _, text := range texts {
		for _, form := range []string{text, strings.Trim(strconv.Quote(text), `"`)} {
			parts.Insert(word.FindAllString(form, -1)...)
			for at := 0; at+runLength <= len(form); at++ {
				parts.Insert(form[at : at+runLength])
			}
		}
	}
	hidden := make([]bool, len(message))
	mark := func(from, to int) {
		if parts.Has(message[from:to]) {
			for at := from; at < to; at++ {
				hidden[at] = true
			}
		}
	}
	for at := 0; at+runLength <= len(message); at++ {
		mark(at, at+runLength)
	}
	for _, span := range word.FindAllStringIndex(message, -1) {
		mark(span[0], span[1])
	}

	var shown strings.Builder
	for at := range len(message) {
		if !hidden[at] {
			shown.WriteByte(message[at])
		} else if at == 0 || !hidden[at-1] {
			shown.WriteString("(hidden)")
		}
	}
	return strings.ToValidUTF8(shown.String(), "")
}

func privateTexts(objects []*kube.Object) (texts []string) {
	for _, object := range objects {
		if object != nil {
			document, _ := declared(object) // it came from JSON
			texts = append(texts, privateIn(document)...)
		}
	}
	return texts
}

func privateIn(document tree) (texts []string) {
	for _, leaf := range Compare(nil, document) {
		switch text := fmt.Sprint(leaf.New); {
		case leaf.path.Equals(lastAppliedPath):
			texts = append(texts, privateIn(DecodeTree([]byte(text)))...)
		case leaf.Private():
			texts = append(texts, text)
		}
	}
	return texts
}
