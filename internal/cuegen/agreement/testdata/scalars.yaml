- {name: string, field: {type: string}, valid: [a, "", null], invalid: [1, true, {}, []]}
- {name: boolean, field: {type: boolean}, valid: [true, false], invalid: ["true", 0]}
- {name: integer, field: {type: integer}, valid: [0, -9223372036854775807, 9223372036854775807], invalid: [1.5, "1", 1.0e+30]}
- {name: int32, field: {type: integer, format: int32}, valid: [2147483647, -2147483648], invalid: [2147483648, -2147483649]}
- {name: unknown integer format, field: {type: integer, format: uint32, minimum: 0}, valid: [4294967296], invalid: [-1]}
- {name: number, field: {type: number}, valid: [1, 1.5, -1.0e+300], invalid: ["1"]}
- {name: float, field: {type: number, format: float}, valid: [1, 1.0e+38], invalid: [1.0e+39], jsonSchema: rough}
- {name: string enum, field: {type: string, enum: [a, "b\"\\(c)", ""]}, valid: [a, "b\"\\(c)", "", null], invalid: [c, A]}
- {name: integer enum, field: {type: integer, enum: [-1, 2]}, valid: [-1, 2], invalid: [1, "2"]}
- {name: boolean enum, field: {type: boolean, enum: [true]}, valid: [true], invalid: [false]}
- {name: list enum, field: {type: array, items: {type: string}, enum: [[a, b], []]}, valid: [[a, b], []], invalid: [[b, a], [a]]}
- name: object enum
  field: {type: object, properties: {a: {type: string}, b: {type: string}}, enum: [{a: x, b: z}, {a: z}]}
  valid: [{a: x, b: z}, {a: z, b: null}]
  invalid: [{a: x}, {}]
  jsonSchema: rough
- {name: enum and pattern, field: {type: string, enum: [a, bb], pattern: ^.$}, valid: [a], invalid: [bb, c]}
- {name: pattern, field: {type: string, pattern: '^\d+\.[a-z]$'}, valid: ["1.a"], invalid: ["1xa", "1.a\n"]}
- {name: unanchored pattern, field: {type: string, pattern: b}, valid: [abc], invalid: [ac]}
- {name: pattern with quotes, field: {type: string, pattern: '"#\(\#x\)\\'}, valid: ['"#(#x)\'], invalid: ['"#']}
- {name: length in runes, field: {type: string, minLength: 2, maxLength: 3}, valid: [éé, 日本語, "😀😀😀"], invalid: [é, abcd]}
- {name: not empty, field: {type: string, minLength: 1}, valid: [" "], invalid: [""]}
- {name: bounds, field: {type: integer, minimum: -3, maximum: -1}, valid: [-3, -1], invalid: [-4, 0]}
- name: exclusive bounds
  field: {type: integer, minimum: -4, maximum: -1, exclusiveMinimum: true, exclusiveMaximum: true}
  valid: [-3, -2]
  invalid: [-4, -1]
- {name: number bounds, field: {type: number, minimum: 0, maximum: 1}, valid: [0, 0.5, 1], invalid: [-0.1, 1.1]}
- name: bounds with a fraction, which the server cuts off for an integer
  field: {type: number, minimum: 0.5, maximum: 2.5, exclusiveMaximum: true}
  valid: [0.5, 2.25, 0, 1]
  invalid: [0.25, 2.5, 2, -1]
  jsonSchema: rough
- {name: multipleOf, field: {type: integer, multipleOf: 5}, valid: [0, -5, 10], invalid: [7]}
- {name: multipleOf a fraction, field: {type: number, multipleOf: 0.25}, valid: [0.75, -1.5], invalid: [0.3, 1], jsonSchema: rough}
- name: int-or-string
  field: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
  valid: [1, "50%", null]
  invalid: [1.5, true, {}]
- name: int-or-string with limits
  field: {x-kubernetes-int-or-string: true, pattern: '^\d+%$', minimum: 1}
  valid: [1, "5%"]
  invalid: [0, "5"]
- {name: int-or-string enum, field: {x-kubernetes-int-or-string: true, enum: [80, http]}, valid: [80, http], invalid: [81, "80"]}
- name: quantity
  field:
    x-kubernetes-int-or-string: true
    anyOf: [{type: integer}, {type: string}]
    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
  valid: [1, 1Gi, 100m, "0.5"]
  invalid: [1GB, 0.5]
- {name: format, field: {type: string, format: ipv4}, valid: [10.0.0.1, 010.0.0.1], invalid: [10.0.0.256, 1], message: "spec.v: not a valid ipv4"}
- {name: bytes, field: {type: string, format: byte}, valid: [YQ==], invalid: [YQ, ""]}
- {name: a format that the server does not know, field: {type: string, format: color}, valid: [anything], invalid: [1]}
- {name: password, field: {type: string, format: password}, valid: [""], invalid: [1]}
- name: checksum in a list
  field: {type: array, items: {type: string, format: isbn}}
  valid: [["0321751043", 978-0321751041]]
  invalid: [["0321751043", "0321751044"], [x]]
  message: "v[1]: must be a valid isbn"
  jsonSchema: rough
