version: 1
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    # An MCP tool is mcp__SERVER__TOOL, where SERVER is its key in mcp_servers. The model loads
    # deferred tools with ToolSearch.
    except: [mcp__clock__get_time, ToolSearch]
    reason: "{tool} is not one of this app's tools."
    examples:
      match: [ls, { tool: WebSearch, input: { query: time } }]
      miss: [{ tool: mcp__clock__get_time }]
