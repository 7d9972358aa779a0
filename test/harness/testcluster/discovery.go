package testcluster

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
)

// groupList serves /apis, which apiextensions-apiserver leaves to the aggregator.
func groupList(tb testing.TB, server *rest.Config) http.Handler {
	tb.Helper()
	client, err := clientset.NewForConfig(server)
	if err != nil {
		tb.Fatal(err)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		list, err := servedGroups(r.Context(), client)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(list) // fails only when the client has gone
	})
}

func servedGroups(ctx context.Context, client *clientset.Clientset) (*metav1.APIGroupList, error) {
	crds, err := client.ApiextensionsV1().CustomResourceDefinitions().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	names := sets.New(apiextensionsv1.GroupName)
	for _, crd := range crds.Items {
		names.Insert(crd.Spec.Group)
	}
	list := &metav1.APIGroupList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroupList"}}
	for _, name := range sets.List(names) {
		var group metav1.APIGroup
		switch err := client.RESTClient().Get().AbsPath("/apis", name).Do(ctx).Into(&group); {
		case apierrors.IsNotFound(err): // its CRDs are not established yet
		case err != nil:
			return nil, err
		default:
			list.Groups = append(list.Groups, group)
		}
	}
	return list, nil
}
