module: "wrought.dev/wrought"
language: version: "v0.17.1"
