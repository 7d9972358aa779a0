package kube

import (
	"encoding/json"
	"testing"
)

func TestAnObjectKeepsEveryField(t *testing.T) {
	const secret = `{"apiVersion":"v1","data":{"a":"Yg=="},"immutable":true,"kind":"Secret","metadata":{"name":"s"},"spec":{"n":9007199254740993},"type":"Opaque"}`
	var object Object
	if err := json.Unmarshal([]byte(secret), &object); err != nil {
		t.Fatal(err)
	}
	if again, err := json.Marshal(&object); err != nil || string(again) != secret || object.Ref().String() != "secrets/s" {
		t.Errorf("%s is %s, %v", object.Ref(), again, err)
	}
}
