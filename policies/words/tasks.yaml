# Where task runners look for their files, in their own order.
lists:
  makefiles: GNUmakefile makefile Makefile
  justfiles: justfile Justfile JUSTFILE .justfile .Justfile
  taskfiles: Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml
  mise_files: mise.local.toml .mise.local.toml mise.toml .mise.toml mise/config.toml .mise/config.toml .config/mise.toml .config/mise/config.toml
  mise_folders: mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks
  poe_files: pyproject.toml poe_tasks.toml poe_tasks.yaml poe_tasks.json
lines:
  # Interpreters whose code the walk reads as it reads bash.
  shells: sh bash zsh dash ksh ash posix
  # A recipe can make these again, but not what has been put in them since.
  database_extensions: db db3 sqlite sqlite3 duckdb
tables:
  make_variable:
    MAKE: make
    SHELL: /bin/sh
    RM: rm -f
    CC: cc
    CXX: g++
    CPP: cc -E
    AR: ar
    AS: as
    LD: ld
    FC: f77
    LEX: lex
    YACC: yacc
    MAKEINFO: makeinfo
    ARFLAGS: rv
