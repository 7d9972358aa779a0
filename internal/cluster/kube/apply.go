package kube

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
)

// Apply writes an object by server-side apply, and takes the fields it names.
func (c *Client) Apply(ctx context.Context, object *Object, manager string) (*Object, error) {
	request, err := c.applyRequest(object, manager)
	if err != nil {
		return nil, err
	}
	return c.write(ctx, request)
}

// ApplyUnseen is Apply with the shortest reply there is: a row of a table, in place of the object.
func (c *Client) ApplyUnseen(ctx context.Context, object *Object, manager string) error {
	request, err := c.applyRequest(object, manager)
	if err != nil {
		return err
	}
	_, err = c.do(ctx, func() *rest.Request {
		return request().SetHeader("Accept", "application/json;as=Table;g=meta.k8s.io;v=v1,application/json").
			Param("includeObject", string(metav1.IncludeNone))
	})
	return err
}

func (c *Client) applyRequest(object *Object, manager string) (func() *rest.Request, error) {
	// On one long line, the server's YAML parser takes over twice the memory.
	body, err := json.MarshalIndent(object, "", "")
	body = escapeForYAML(body)
	return func() *rest.Request {
		// Apply refuses unknown fields anyway; validation would only parse the body twice.
		// The admission policies also tell Wrought's writes from Timoni's by this.
		return c.rest.Patch(types.ApplyYAMLPatchType).AbsPath(object.Ref().path()).Body(body).
			Param("fieldManager", manager).Param("force", "true").Param("fieldValidation", metav1.FieldValidationIgnore)
	}, err
}

// notInYAML reports whether JSON leaves a character bare that the YAML parser
// behind server-side apply refuses or folds.
func notInYAML(r rune) bool {
	return r >= 0x7f && (r <= 0x9f || r == 0xfeff || r == 0xfffe || r == 0xffff)
}

func escapeForYAML(text []byte) (escaped []byte) {
	for {
		at := bytes.IndexFunc(text, notInYAML)
		if at < 0 {
			return append(escaped, text...)
		}
		char, size := utf8.DecodeRune(text[at:])
		escaped, text = fmt.Appendf(escaped, `%s\u%04x`, text[:at], char), text[at+size:]
	}
}
