module: "example.com/unchecked"
language: version: "v0.17.1"
