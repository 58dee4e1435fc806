version: 1
rules:
	- id: a
