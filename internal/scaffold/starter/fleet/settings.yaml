# yaml-language-server: $schema=../module/gen/jsonschema/wrought.dev/v1beta1/valuesfile.json
values:
  # Render Tinkerbell's own objects, so that the cluster needs nothing but Tinkerbell.
  output: tinkerbell
