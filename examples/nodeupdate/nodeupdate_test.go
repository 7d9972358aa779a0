package nodeupdate_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/examples/nodeupdate"
	v1 "wrought.dev/wrought/examples/nodeupdate/v1"
	v2 "wrought.dev/wrought/examples/nodeupdate/v2"
	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

const crdPath = "gen/crd/brupop.bottlerocket.aws_bottlerocketshadows.yaml"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read[T any](t *testing.T, path string) (decoded T) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, yaml.Unmarshal(text, &decoded))
	return decoded
}

func TestGenIsCurrent(t *testing.T) {
	testtool.Run(t, testtool.Built(t, "cuegen"), "--check", "-o", "gen", "./v1", "./v2")
}

func TestCRDEqualsTheOperatorsOwn(t *testing.T) {
	want := read[map[string]any](t, testtool.Corpus(t, "crds", "brupop--bottlerocketshadows.yaml"))
	ignoreProse := cmp.FilterPath(func(path cmp.Path) bool {
		key, ok := path.Last().(cmp.MapIndex)
		return ok && (key.Key().String() == "description" || key.Key().String() == "title")
	}, cmp.Ignore())
	if diff := cmp.Diff(want, read[map[string]any](t, crdPath), ignoreProse); diff != "" {
		t.Error(diff)
	}
}

// startWebhook serves the conversion on loopback, and points the CRD there in place of its Service.
func startWebhook(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) {
	local := envtest.WebhookInstallOptions{LocalServingHost: "127.0.0.1"}
	must(t, local.PrepWithoutInstalling())
	server := webhook.NewServer(webhook.Options{Host: local.LocalServingHost, Port: local.LocalServingPort, CertDir: local.LocalServingCertDir})
	nodeupdate.RegisterConversion(server)
	stopped := make(chan error)
	go func() { stopped <- server.Start(t.Context()) }()
	t.Cleanup(func() {
		must(t, <-stopped)
		must(t, local.Cleanup())
	})
	must(t, wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		return server.StartedChecker()(nil) == nil, nil
	}))

	config := crd.Spec.Conversion.Webhook.ClientConfig
	url := fmt.Sprintf("https://%s:%d%s", local.LocalServingHost, local.LocalServingPort, *config.Service.Path)
	*config = apiextensionsv1.WebhookClientConfig{URL: &url, CABundle: local.LocalServingCAData}
}

func TestTheServerConvertsBetweenVersions(t *testing.T) {
	cluster := testcluster.Start(t)
	crd := read[*apiextensionsv1.CustomResourceDefinition](t, crdPath)
	startWebhook(t, crd)
	manifest, err := yaml.Marshal(crd)
	must(t, err)
	cluster.InstallCRDs(t, manifest)
	scheme := nodeupdate.NewScheme()
	metav1.AddToGroupVersion(scheme, v1.GroupVersion)
	metav1.AddToGroupVersion(scheme, v2.GroupVersion)
	api, err := client.New(cluster.Config, client.Options{Scheme: scheme})
	must(t, err)
	ctx := t.Context()

	old := &v1.BottlerocketShadow{
		ObjectMeta: metav1.ObjectMeta{Name: "node1", Namespace: "default"},
		Spec:       v1.Spec{State: v1.StagedUpdate, Version: new(v2.Version("1.20.3"))},
	}
	must(t, api.Create(ctx, old))
	key, stored := client.ObjectKeyFromObject(old), &v2.BottlerocketShadow{}
	must(t, api.Get(ctx, key, stored))
	if diff := cmp.Diff(v2.Spec{State: v2.StagedAndPerformedUpdate, Version: old.Spec.Version}, stored.Spec); diff != "" {
		t.Errorf("written as v1, read as v2: %s", diff)
	}

	failed := v2.Status{CurrentState: v2.ErrorReset, CurrentVersion: "1.19.0", TargetVersion: "1.20.3", CrashCount: 2}
	stored.Status = new(failed)
	must(t, api.Status().Update(ctx, stored))
	must(t, api.Get(ctx, key, old))
	if old.Spec.State != v1.StagedUpdate || old.Status.CurrentState != v1.Idle {
		t.Errorf("read as v1: spec %+v, status %+v", old.Spec, old.Status)
	}

	old.Spec.State = v1.RebootedIntoUpdate
	must(t, api.Update(ctx, old))
	stored = &v2.BottlerocketShadow{}
	must(t, api.Get(ctx, key, stored))
	if diff := cmp.Diff(&failed, stored.Status); diff != "" || stored.Spec.State != v2.RebootedIntoUpdate {
		t.Errorf("after a v1 client's update: state %s, status %s", stored.Spec.State, diff)
	}

	old.Spec.State = v1.State(v2.ErrorReset)
	if err := api.Update(ctx, old); err == nil || !strings.Contains(err.Error(), "Unsupported value") {
		t.Errorf("a v2 state through v1: got %v, want v1's enum to refuse it", err)
	}
}
