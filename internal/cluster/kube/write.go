package kube

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
)

// Apply writes an object by server-side apply, and takes the fields it names.
func (c *Client) Apply(ctx context.Context, object *Object, manager string) (*Object, error) {
	// On one long line, the server's YAML parser takes over twice the memory.
	body, err := json.MarshalIndent(object, "", "")
	if err != nil {
		return nil, err
	}
	// Apply refuses unknown fields anyway, so validation would only parse the body twice.
	// The admission policies also tell Wrought's writes from Timoni's by this.
	options := metav1.PatchOptions{FieldManager: manager, Force: new(true), FieldValidation: metav1.FieldValidationIgnore}
	return c.patch(ctx, object.Ref(), types.ApplyYAMLPatchType, escapeForYAML(body), options)
}

// Set replaces the fields at some JSON pointers, unless the object has changed since
// it was read.
func (c *Client) Set(ctx context.Context, object *Object, manager string, fields map[string]any) (*Object, error) {
	type operation struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		Value any    `json:"value"`
	}
	operations := []operation{{"replace", "/metadata/resourceVersion", object.ResourceVersion}}
	for pointer, value := range fields {
		operations = append(operations, operation{"add", pointer, value})
	}
	body, err := json.Marshal(operations)
	if err != nil {
		return nil, err
	}
	return c.patch(ctx, object.Ref(), types.JSONPatchType, body, metav1.PatchOptions{FieldManager: manager})
}

func (c *Client) patch(ctx context.Context, ref Ref, kind types.PatchType, body []byte, options metav1.PatchOptions) (*Object, error) {
	return c.object(ctx, ref, func(resource dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return resource.Patch(ctx, ref.Name, kind, body, options)
	})
}

// SetStatus replaces the status, unless the object has changed since it was read.
// An update is less work for the server than a patch. It must hold the whole object:
// the server stores only the status, but takes labels that it lacks from their owners.
func (c *Client) SetStatus(ctx context.Context, object *Object, manager string, status any) (*Object, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return nil, err
	}
	content["status"] = status
	updated := &unstructured.Unstructured{Object: content}
	updated.SetManagedFields(nil) // the server then keeps its own
	return c.object(ctx, object.Ref(), func(resource dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return resource.UpdateStatus(ctx, updated, metav1.UpdateOptions{FieldManager: manager, FieldValidation: metav1.FieldValidationIgnore})
	})
}

// Delete deletes an object, unless it has changed since it was read.
func (c *Client) Delete(ctx context.Context, object *Object) error {
	_, err := c.object(ctx, object.Ref(), func(resource dynamic.ResourceInterface) (*unstructured.Unstructured, error) {
		return nil, resource.Delete(ctx, object.Name, metav1.DeleteOptions{
			Preconditions:     &metav1.Preconditions{UID: &object.UID, ResourceVersion: &object.ResourceVersion},
			PropagationPolicy: new(metav1.DeletePropagationBackground),
		})
	})
	return ignoreNotFound(err)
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
