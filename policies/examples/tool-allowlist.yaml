# For an agent that should have a few tools and no others. Unknown and future tools are denied too.
version: 1
description: Denies every tool but the ones listed.
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    except:
      - mcp__trading_agent__get_time
      - mcp__trading_agent__get_quote
      - ToolSearch # Claude Code loads an MCP tool's definition with it
    reason: "{tool} is not one of trading-agent's tools."
    examples:
      match:
        - ls
        - { tool: Read, input: { file_path: README.md } }
        - { tool: mcp__trading_agent__place_order, input: { symbol: ACME } }
      miss:
        - { tool: mcp__trading_agent__get_time }
        - { tool: ToolSearch, input: { query: time } }
