%YAML 1.1
---
version: 1
rules: [
{id: margin, verdict: Deny, run: [
make deploy
]},
&shared {id: shared, verdict: ask, run: "cmake",# no space
  reason: "two
lines", instead: null},
{<<: [*shared], id: merged, run: ninja},
{id: home, verdict: deny, delete: {exact: ~}},
{include: builtin:default}
]
