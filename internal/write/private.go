package write

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// privateField matches user data, and the other fields that may hold a secret
// or a copy of one.
var privateField = regexp.MustCompile(`(?i)(user-?data|vendor-?data|password|token|\.contents$|\.script$|staticHeaders|customRequestPayload|last-applied-configuration|agent-attributes)`)

// Private reports whether the change's values must not be shown.
func (c Change) Private() bool {
	return privateField.MatchString(c.Field)
}

// censor takes private values out of a refusal, which may quote them.
func (e *Edit) censor(err error) error {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return err
	}
	censored := &apierrors.StatusError{ErrStatus: refusal.ErrStatus}
	message := &censored.ErrStatus.Message
	for _, text := range e.privateTexts() {
		quoted := strconv.Quote(text)
		*message = strings.NewReplacer(quoted[1:len(quoted)-1], "(hidden)", text, "(hidden)").Replace(*message)
	}
	return censored
}

func (e *Edit) privateTexts() (texts []string) {
	// Anything shorter is no secret, and would blot out ordinary words.
	const shortest = 6
	documents := []tree{}
	if want, err := declared(&e.applied); err == nil {
		documents = append(documents, want)
	}
	if e.Live != nil {
		if have, err := declared(e.Live); err == nil {
			documents = append(documents, have)
		}
	}
	for _, document := range documents {
		for _, leaf := range Compare(nil, document) {
			if text, _ := leaf.New.(string); leaf.Private() && len(text) >= shortest {
				texts = append(texts, text)
			}
		}
	}
	return texts
}
