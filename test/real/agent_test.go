package real

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"sigs.k8s.io/yaml"
)

const workflowService = "proto.WorkflowService"

// agent is the installer on one machine. It learns the messages from the server
// itself, and so needs no copy of them.
type agent struct {
	*fleet
	id      string
	conn    *grpc.ClientConn
	methods protoreflect.MethodDescriptors
	// report is the YAML of what the agent sees of its machine, if anything.
	report string
}

func (f *fleet) agent(server *tinkerbell, id string) *agent {
	f.t.Helper()
	conn, err := grpc.NewClient("passthrough:///"+server.address+":42113", grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	must(f.t, err)
	f.t.Cleanup(func() { conn.Close() })

	ctx, cancel := context.WithTimeout(f.t.Context(), time.Minute)
	defer cancel()
	stream, err := reflection.NewServerReflectionClient(conn).ServerReflectionInfo(ctx, grpc.WaitForReady(true))
	must(f.t, err)
	must(f.t, stream.Send(&reflection.ServerReflectionRequest{
		MessageRequest: &reflection.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: workflowService},
	}))
	reply, err := stream.Recv()
	must(f.t, err)
	var set descriptorpb.FileDescriptorSet
	for _, encoded := range reply.GetFileDescriptorResponse().GetFileDescriptorProto() {
		file := new(descriptorpb.FileDescriptorProto)
		must(f.t, proto.Unmarshal(encoded, file))
		set.File = append(set.File, file)
	}
	files, err := protodesc.NewFiles(&set)
	must(f.t, err)
	service, err := files.FindDescriptorByName(workflowService)
	must(f.t, err)
	return &agent{fleet: f, id: id, conn: conn, methods: service.(protoreflect.ServiceDescriptor).Methods()}
}

// call takes a request in YAML, and returns the reply in JSON.
func (a *agent) call(ctx context.Context, name protoreflect.Name, text string) ([]byte, error) {
	method := a.methods.ByName(name)
	request, reply := dynamicpb.NewMessage(method.Input()), dynamicpb.NewMessage(method.Output())
	encoded, err := yaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = protojson.Unmarshal(encoded, request)
	}
	if err == nil {
		err = a.conn.Invoke(ctx, "/"+workflowService+"/"+string(name), request, reply)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return protojson.Marshal(reply)
}

// askForWork is held by the server for up to a minute while there is none.
func (a *agent) askForWork(ctx context.Context) ([]byte, error) {
	return a.call(ctx, "GetAction", fmt.Sprintf("{agentId: %q, agentAttributes: %s}", a.id, cmp.Or(a.report, "null")))
}

// action is a step of a Workflow.
type action struct {
	WorkflowID, TaskID, ActionID, Name string
	Environment, Command               []string
}

// begin takes the next action, and reports that it runs.
func (a *agent) begin() (next action) {
	a.t.Helper()
	reply, err := a.askForWork(a.t.Context())
	must(a.t, err)
	must(a.t, json.Unmarshal(reply, &next))
	a.tell(next, "RUNNING")
	return next
}

// tell reports an action's state.
func (a *agent) tell(about action, state string) {
	a.t.Helper()
	_, err := a.call(a.t.Context(), "ReportActionStatus", fmt.Sprintf(
		"{workflowId: %q, taskId: %q, actionId: %q, actionName: %q, agentId: %q, actionState: %s, executionStart: %q}",
		about.WorkflowID, about.TaskID, about.ActionID, about.Name, a.id, state, time.Now().Format(time.RFC3339)))
	must(a.t, err)
}

// finish lets a running action succeed, and so many more after it.
func (a *agent) finish(running action, more int) {
	a.t.Helper()
	a.tell(running, "SUCCESS")
	for range more {
		a.tell(a.begin(), "SUCCESS")
	}
}
