# The controller's image: docker build -t registry.example.com/wrought:v1 .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /wrought ./cmd/wrought

# The controller talks only to the API server, whose CA comes with its token.
FROM scratch
COPY --from=build /wrought /wrought
USER 65532:65532
ENTRYPOINT ["/wrought"]
CMD ["controller"]
