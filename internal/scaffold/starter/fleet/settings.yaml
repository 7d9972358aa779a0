# yaml-language-server: $schema=../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
values:
  # Render Tinkerbell's own objects, so that the cluster needs nothing but Tinkerbell.
  output: tinkerbell
  # Render a Template that installs this image, with each machine's network and keys.
  # install: {image: "http://192.0.2.10/ubuntu-24.04.raw.gz"}
