version: 1
rules:
  - id: a
    verdict: deny
    read: *.pem
