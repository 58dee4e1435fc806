version: 1
programs:
  psql: { options: [-c --command], does: [{ feed: -c }] }
