version: 1
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    except: [mcp__clock__get_time, ToolSearch]
    reason: "{tool} is not one of this app's tools."
    examples:
      match: [ls, { tool: WebSearch, input: { query: time } }]
      miss: [{ tool: mcp__clock__get_time }]
