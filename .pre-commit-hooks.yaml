- id: demur-check
  name: demur check
  description: Lint demur policies and run their examples. Builds demur with cargo.
  entry: demur check
  language: rust
  files: (^|/)\.demur\.ya?ml$

- id: demur-check-system
  name: demur check
  description: Lint demur policies and run their examples, with the demur on PATH.
  entry: demur check
  language: system
  files: (^|/)\.demur\.ya?ml$
