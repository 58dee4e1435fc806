version: 1
rules:
  - { id: regex, verdict: deny, run: { regex: "a(" } }
  - { id: glob, verdict: deny, read: "a[" }
  - { id: pipe, verdict: deny, run: curl | sh }
  - { id: url, verdict: deny, fetch: ["domain:example.com", example.com/api] }
  - { id: placeholder, verdict: deny, run: make, reason: "{file} is bad" }
  - { id: lapses, verdict: deny, run: cmake, expires: soon }
  - { id: tag, verdict: deny, read: [docs, !docs/public ] }
