# Task runners. The package managers' scripts are in packages.yaml.
version: 1
programs:
  make gmake gnumake mingw32-make:
    abbreviations: true
    flags: [-n --dry-run --just-print --recon, -q --question, -t --touch, -B --always-make, -e --environment-overrides, -b, -m, -d, -i --ignore-errors, -k --keep-going, -L --check-symlink-times, -p --print-data-base, -r --no-builtin-rules, -R --no-builtin-variables, -s --silent --quiet, -S --no-keep-going --stop, -w --print-directory, --no-print-directory, --no-silent, --trace, --warn-undefined-variables, -h --help, -v --version]
    options: [-C --directory, -f --file --makefile, -E --eval, -I --include-dir, -o --old-file --assume-old, -W --what-if --new-file --assume-new]
    attached: [-j --jobs, -l --load-average --max-load, -O --output-sync, --debug, --shuffle, --jobserver-style]
    # Even a dry run starts the commands of `$(shell …)`, and recursive makes.
    does: [{ chdir: -C }, { task: all, default: "", runner: make, unless: [-h, -v] }]

  just:
    flags: [-n --dry-run, -g --global-justfile, -q --quiet, -u --unsorted, -v --verbose, --allow-missing, --check, --clear-shell-args, --explain, --highlight, --list-submodules, --no-aliases, --no-deps, --no-dotenv, --no-highlight, --one, --shell-command, --timestamp, --unstable, --yes, -h --help, -V --version, --changelog, --choose, --dump, -e --edit, --evaluate, --fmt, --groups, --init, --json, -l --list, --man, -s --show, --summary, --usage, --variables, -c --command]
    options: [-f --justfile, -d --working-directory, -E --dotenv-path, --alias-style, --ceiling, --chooser, --color, --command-color, --completions, --cygpath, --dotenv-filename, --dump-format, --group, --list-heading, --list-prefix, --shell, --shell-arg, --tempdir, --timestamp-format]
    pairs: [--set]
    options_end: 1
    does:
      - { exec: all, if: -c }
      - { task: all, default: "", runner: just, unless: [-n, -h, -V, -c, -e, -l, -s, --changelog, --choose, --completions, --dump, --evaluate, --fmt, --groups, --init, --json, --man, --summary, --usage, --variables] }

  task go-task:
    flags: [-n --dry, -c --color, -x --exit-code, -F --failfast, -f --force, -g --global, -i --init, -j --json, -l --list, -a --list-all, -p --parallel, -s --silent, -v --verbose, -w --watch, -y --yes, --disable-fuzzy, --experiments, --insecure, --interactive, --nested, --no-status, --output-group-error-only, --status, --summary, --version, -h --help]
    options: [-d --dir, -t --taskfile, -C --concurrency, -I --interval, -o --output, --completion, --output-group-begin, --output-group-end, --sort]
    does:
      - { task: before--, default: "", runner: task, unless: [-n, -i, -l, -a, -h, --completion, --experiments, --status, --summary, --version] }

  poe poethepoet:
    flags: [-d --dry-run, -v --verbose, -q --quiet, --ansi, --no-ansi, --version, -h --help]
    options: [-C --directory --root, -e --executor, -X --executor-opt]
    options_end: 1
    does: [{ chdir: -C }, { task: 1, runner: poe, unless: [-d, -h, --version] }]

  turbo:
    flags: [--only, --parallel, --affected, --daemon, --no-daemon, --no-cache, --color, --no-color, --single-package, --skip-infer, --no-update-notifier, --preflight, --version, -h --help]
    options: [-F --filter, --cwd, --api, --cache, --cache-dir, --cache-workers, --concurrency, --global-deps, --heap, --log-order, --log-prefix, --login, --output-logs, --profile, --remote-cache-timeout, --root-turbo-json, --team, --token, --trace, --ui, --verbosity]
    attached: [--dry-run --dry, --graph, --continue, --force, --summarize, --env-mode]
    does:
      - { chdir: --cwd }
      - &turbo { task: before--, runner: turbo, packages: [-F, =*], unless: [--dry-run, --graph, -h, --version] }
    commands:
      run: { does: [*turbo] }
      watch: { does: [*turbo] }
      bin: {}
      daemon: {}
      generate gen g: {}
      info: {}
      link: {}
      login: {}
      logout: {}
      ls: {}
      prune: {}
      query: {}
      unlink: {}

  # mise takes any other word as a task, so it lists its own commands.
  mise rtx:
    flags: [-q --quiet, -v --verbose, -y --yes, -n --dry-run, -c --continue-on-error, -f --force, -r --raw, -S --silent, -h --help, -V --version]
    options: [-C --cd, -E --env, -j --jobs]
    options_end: 1
    does: [{ chdir: -C }, { task: 1, runner: mise, unless: [-n, -h] }]
    commands:
      run r: &mise-run
        options: [-o --output, -s --shell, -t --tool, --timeout, --allow-env, --allow-net, --allow-read, --allow-write]
        options_end: 1
        does: [{ task: 1, default: "", runner: mise, unless: [-n, -h] }]
      watch w: *mise-run
      tasks t: { commands: { run r: *mise-run } }
      exec x: { options: [-c --command], does: [{ exec: after-- }, { code: -c }] }
      activate: &settings { does: [{ prints: settings }] }
      env e: *settings
      hook-env: *settings
      cache: {}
      completion: *settings
      config cfg: {}
      doctor dr: {}
      edit: {}
      fmt: {}
      generate gen: {}
      help: {}
      implode: {}
      install i: {}
      latest: {}
      link ln: {}
      lock: {}
      ls list: {}
      outdated: {}
      plugins p: {}
      prepare: {}
      prune: {}
      search: {}
      set: {}
      settings: {}
      shell sh: {}
      sync: {}
      trust: {}
      uninstall: {}
      unset: {}
      upgrade up: {}
      use u: {}
      version v: {}
      where: {}
      which: {}
