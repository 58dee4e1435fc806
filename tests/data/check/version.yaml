version: 2
rules:
  - future: key
