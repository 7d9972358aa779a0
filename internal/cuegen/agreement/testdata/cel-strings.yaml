- {rule: self.startsWith('a') && self.endsWith('z') && !self.contains('--'), field: &text {type: string, maxLength: 60}, valid: [a-z], invalid: [a--z, b-z, a-b]}
- {rule: 'self.matches(r"^\d+\.x")', field: *text, valid: [1.xy], invalid: [1yx]}
- {rule: size(self) > 1 && self.size() <= 2, field: *text, valid: [éé], invalid: [é, abc]}
- {rule: size(self) * 2 == 4, field: *text, valid: [日本], invalid: [日]}
- {rule: size(bytes(self)) == 2, field: *text, valid: [é, ab], invalid: [éé]}
- {rule: self < 'b', field: *text, valid: [a, B], invalid: [b, é]}
- {rule: self + 'x' == 'ax', field: *text, valid: [a], invalid: [b]}
- {rule: "self in ['a', 'b']", field: *text, valid: [a], invalid: [c]}
- {rule: self.lowerAscii() == self, field: *text, valid: [a1, É], invalid: [A]}
- {rule: self.upperAscii() == 'Aé', field: *text, valid: [aé], invalid: [aÉ]}
- {rule: self.trim() == self, field: *text, valid: [a b], invalid: [" a", "a\n"]}
- {rule: "self.split('.').all(p, size(p) == 1)", field: *text, valid: [a.b], invalid: [a.bc, ""]}
- {rule: "self.replace('a', '-') == '-b-'", field: *text, valid: [aba], invalid: [ab]}
- {rule: "self.join('-') == 'a-b'", field: {type: array, maxItems: 3, items: *text}, valid: [[a, b]], invalid: [[ab]]}
- {rule: "self.substring(1, 3) == 'éb' && self.substring(3) != 'x'", field: *text, valid: [aéb], invalid: [aé, aébx]}
- {rule: self.charAt(1) != 'x', field: *text, valid: [éa, a], invalid: [éx, ""]}
- {rule: self.indexOf('b') == 1 && self.lastIndexOf('b') < 3 && self.indexOf('z') == -1, field: *text, valid: [ébb], invalid: [b, ébbb, ébz]}
- {rule: "self.find('[0-9]+') != '12'", field: *text, valid: [a, a1], invalid: [a12b]}
- {rule: int(self) > 0, field: *text, valid: ["1", "+01"], invalid: ["0", x, "", "1_0", "0x1", "99999999999999999999"]}
- {rule: string(self) == '-5', field: {type: integer}, valid: [-5], invalid: [5]}
- name: a pattern from the object
  spec: {type: object, required: [a, b], properties: {a: *text, b: *text}}
  rule: "!self.a.matches(self.b)"
  valid: [{a: x, b: z}]
  invalid: [{a: x, b: .}, {a: x, b: (}]
- {rule: duration(self) >= duration('1ms'), field: *text, valid: [1ms, 1h2m], invalid: [999us, 1d, "", -1s]}
- {rule: duration(self).getSeconds() == 90 && duration(self).getMinutes() == 1 && duration(self).getHours() == 0, field: *text, valid: [1m30.5s], invalid: [30s]}
- {rule: duration(self).getMilliseconds() == 1500, field: *text, valid: [1.5s], invalid: [500ms]}
- {rule: self > duration('36h'), field: {type: string, format: duration}, valid: [2d, 1 Day 13 hours, 36.5h], invalid: [1d, 36h]}
- name: times
  spec: {type: object, properties: {start: {type: string, format: date-time}, end: {type: string, format: date}}}
  rule: self.start + duration('1h') < self.end && self.end - self.start < duration('48h') && self.end > timestamp('2000-01-01T00:00:00Z')
  valid: [{start: "2024-01-01T22:59:59.5Z", end: "2024-01-02"}, {start: "2024-01-02T00:00:00+02:00", end: "2024-01-02"}]
  invalid: [{start: "2024-01-01T23:00:00Z", end: "2024-01-02"}, {start: "2024-01-01t00:00:00z", end: "2024-01-02"}, {start: "2024-01-01T00:00:00Z", end: "2024-01-05"}]
- {rule: isIP(self), field: *text, valid: [10.0.0.1, "::1", "::1.2.3.4"], invalid: [010.0.0.1, "fe80::1%eth0", "::ffff:1.2.3.4", "::FFFF:102:304", 10.0.0.0/8, ""]}
- {rule: ip(self).family() == 6, field: *text, valid: ["::1"], invalid: [10.0.0.1, x]}
- {rule: "ip(self) == ip('2001:db8::1') && string(ip(self)) != self", field: *text, valid: ["2001:DB8:0::1"], invalid: ["2001:db8::1", "::2"]}
- {rule: ip.isCanonical(self), field: *text, valid: ["::a", 1.2.3.4], invalid: ["::A", x]}
- {rule: ip(self).isLoopback() || ip(self).isUnspecified(), field: *text, valid: [127.0.0.2, "::"], invalid: [10.0.0.1]}
- {rule: ip(self).isLinkLocalUnicast() || ip(self).isLinkLocalMulticast(), field: *text, valid: ["fe80::1", "ff02::1"], invalid: [10.0.0.1]}
- {rule: ip(self).isGlobalUnicast(), field: *text, valid: [10.0.0.1], invalid: [255.255.255.255]}
- {rule: isCIDR(self), field: *text, valid: [10.0.0.1/8, "::/0"], invalid: [10.0.0.0, 10.0.0.0/33, 10.0.0.0/08, "::ffff:1.2.3.4/128"]}
- {rule: cidr(self).prefixLength() >= 16 && cidr(self) == cidr(self).masked(), field: *text, valid: [10.1.0.0/16, "2001:DB8::/32"], invalid: [10.0.0.0/8, 10.1.0.1/16]}
- {rule: cidr(self).ip().family() == 4, field: *text, valid: [10.1.0.1/16], invalid: ["::/0"]}
- {rule: "!cidr('10.0.0.0/8').containsIP(self)", field: *text, valid: [11.0.0.1, "::1"], invalid: [10.0.0.1, x]}
- {rule: "cidr('10.0.0.1/8').containsCIDR(cidr(self))", field: *text, valid: [10.1.0.0/16, 10.0.0.0/8], invalid: [10.0.0.0/7, 11.0.0.0/16, "::/64"]}
- {rule: isURL(self), field: *text, valid: ["https://example.com/a?b", /path, "mailto:a"], invalid: [example.com, "https://a b/", "", "https://example.com:x/"]}
- {rule: "url(self).getScheme() in ['https', '']", field: *text, valid: ["HTTPS://example.com", /a], invalid: ["http://example.com", example.com, "https://example.com/?a#%"]}
- {rule: "url(self).getHost() == 'example.com:80'", field: *text, valid: ["http://u@example.com:80/a"], invalid: ["http://example.com", "/example.com:80"]}
- {rule: "url(self).getHostname() in ['example.com', '::1']", field: *text, valid: ["http://example.com:80/a", "http://[::1]:80", "http://[::1]"], invalid: ["http://example.com@example.org"]}
- {rule: "url(self).getPort() == ''", field: *text, valid: ["http://u:1@example.com/a:1", "http://[::1]"], invalid: ["http://example.com:80"]}
- {rule: "url(self).getQuery().size() == 0", untranslated: getQuery, field: *text, valid: [/a], invalid: ["/a?b"]}
