# What `demur check` knows of shells, file systems and Claude Code's tools.
lines:
  # What the shell does itself, which no wrapper can run.
  shell_words: >
    . : alias bg bind builtin case cd command coproc declare disown enable eval exec exit export fc
    fg for function hash history if jobs let local mapfile popd pushd read readarray readonly return
    select set shift shopt source time trap typeset ulimit umask unalias unset until wait while
  # Names at the top of a file system that a project may have too.
  system_names: >
    Applications Library System Users Volumes app bin boot data dev etc home lib lib32 lib64 media
    mnt nix opt private proc root run sbin snap srv sys tmp usr var work workspace workspaces
  # Names that belong in a project, whether or not this checkout has them yet.
  project_names: >
    .claude .env .git .github build coverage db dist docs migrations node_modules out package.json
    packages src target test tests vendor

lists:
  # Claude Code gains tools, so a name that is not here is a slip only if it is very close to one.
  tools: >
    Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EnterPlanMode
    EnterWorktree ExitPlanMode ExitWorktree Glob Grep LSP ListMcpResourcesTool Monitor MultiEdit
    NotebookEdit PowerShell Read ReadMcpResourceTool SendMessage SendUserFile SendUserMessage Skill TodoWrite
    ToolSearch WebFetch WebSearch Workflow Write
