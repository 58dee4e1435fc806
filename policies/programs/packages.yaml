# Package managers, build tools and version managers, and the commands that they run.
version: 1
programs:
  npm:
    flags: [-g --global, -y --yes, -s --silent, -q --quiet, -f --force, -D --save-dev, --dry-run, --if-present, --workspaces -ws --ws, --include-workspace-root, --ignore-scripts, --json, -h --help, -v --version]
    options: [-C --prefix, -w --workspace, --registry, --tag, --access, --otp, --loglevel, --userconfig, --cache, --omit, --include, --scope]
    does: [{ chdir: -C }]
    commands:
      run run-script run-s run-sc run-scr run-scri run-scrip rum urn: { does: [{ task: 1, packages: &npm-packages [-w, --workspaces] }] }
      test t tst tes: { does: [{ task: =test, packages: *npm-packages }] }
      start: { does: [{ task: =start, packages: *npm-packages }] }
      stop: { does: [{ task: =stop, packages: *npm-packages }] }
      restart: { does: [{ task: =restart, packages: *npm-packages }] }
      exec x: { options: [-p --package, -c --call], does: [{ exec: all }, { code: -c }] }
      install i in ins inst insta instal isnt isntall add: &from-npm
        does:
          - &npm-registry { fetch: [--registry, $NPM_CONFIG_REGISTRY, $npm_config_registry], default: "https://registry.npmjs.org" }
          - &from-url { fetch: all, matching: '(?:^|@ ?)(?:git\+)?((?:https?|ssh|git)://.+)' }
          - &logs-in { login: [all, --registry, --otp] }
      ci clean-install: *from-npm
      uninstall un unlink remove rm r: {}
      update up upgrade: *from-npm
      publish pu pub publ publi publis: &to-npm { does: [*npm-registry, *logs-in] }
      unpublish unp unpu unpub unpubl unpubli unpublis: {}
      dist-tag dist-tags: {}
      owner own owne author: {}
      completion: &settings { does: [{ prints: settings }] }
      config c: {}
      view info show v: *to-npm
      ls list ll la: {}
  npx pnpx bunx:
    flags: [-y --yes, --no, --no-install, -q --quiet, --bun, --silent, --offline, --prefer-offline, --workspaces]
    options: [-p --package, -c --call, -w --workspace, --registry, --prefix, --cache, --node-options, --userconfig]
    options_end: 1
    does: [{ exec: all }, { code: -c }]
  # pnpm, Yarn and Bun take any other word as a script or a program, so each lists its own commands.
  pnpm:
    flags: [-r --recursive, -w --workspace-root, -g --global, -s --silent, --include-workspace-root, --parallel, --stream, --if-present, --dry-run, -h --help, -v --version]
    options: [-C --dir, -F --filter, --filter-prod, --reporter, --loglevel, --registry, --tag, --access, --workspace-concurrency]
    options_end: 1
    does: [{ chdir: -C }, { task: 1, packages: &pnpm-packages [-F, --filter-prod, -r, --parallel] }, { exec: all }]
    commands:
      run run-script: { options_end: 1, does: [{ task: 1, packages: *pnpm-packages }] }
      test t tst: { does: [{ task: =test, packages: *pnpm-packages }] }
      exec: &pnpm-exec
        flags: [-c --shell-mode]
        options: [--package]
        options_end: 1
        does: [{ exec: all, unless: -c }, { code: all, if: -c }]
      dlx: *pnpm-exec
      install i: *from-npm
      remove rm uninstall un: {}
      update up upgrade: *from-npm
      list ls ll: {}
      link ln: {}
      config c: {}
      view info show: *to-npm
      add: *from-npm
      publish: *to-npm
      unpublish: {}
      deprecate: {}
      dist-tag: {}
      owner: {}
      audit: {}
      outdated: {}
      why: {}
      get: {}
      set: {}
      env: {}
      recursive m multi: { does: [{ task: 1, packages: [-F, =*] }] }
      completion: *settings
      approve-builds: {}
      bin: {}
      create: {}
      dedupe: {}
      deploy: {}
      doctor: {}
      fetch: {}
      help: {}
      import: {}
      init: {}
      licenses: {}
      login: {}
      logout: {}
      pack: {}
      patch: {}
      patch-commit: {}
      patch-remove: {}
      prune: {}
      rebuild rb: {}
      root: {}
      self-update: {}
      setup: {}
      store: {}
      unlink: {}
      version: {}
      whoami: {}
  yarn yarnpkg:
    flags: [-s --silent, --verbose, --offline, --frozen-lockfile, --immutable, --non-interactive, -h --help, -v --version]
    options: [--cwd, --registry, --tag, --access, --otp, --mutex, --cache-folder, --modules-folder, --network-timeout, --network-concurrency, --proxy, --https-proxy, --use-yarnrc]
    options_end: 1
    does: [{ chdir: --cwd }, { task: 1 }, { exec: all }]
    commands:
      run: { options_end: 1, does: [{ task: 1 }, { exec: all }] }
      exec: &runs { options_end: 1, does: [{ exec: all }] }
      dlx: { flags: [-q --quiet], options: [-p --package], options_end: 1, does: [{ exec: all }] }
      workspace: { options_end: 1, does: [{ task: 2, packages: 1 }, { exec: [=yarn, 2..] }] }
      workspaces:
        commands:
          run: { options_end: 1, does: [{ task: 1, packages: =* }] }
          foreach:
            flags: [-A --all, -R --recursive, -W --worktree, -p --parallel, -i --interlaced, -t --topological, --topological-dev, --no-private]
            options: [--from, --include, --exclude, -j --jobs]
            options_end: 1
            does: [{ task: 1, packages: [--include, =*] }, { task: 1, if: [-A, -W], unless: --include }, { exec: [=yarn, all] }]
      install: &from-yarn { does: [{ fetch: [--registry, $YARN_REGISTRY], default: "https://registry.yarnpkg.com" }, *from-url, *logs-in] }
      add: *from-yarn
      remove: {}
      upgrade up upgrade-interactive: *from-yarn
      publish: *from-yarn
      npm: {}
      tag: {}
      owner: {}
      config: {}
      list: {}
      info: {}
      why: {}
      outdated: {}
      audit: {}
      global: {}
      bin: {}
      cache: {}
      check: {}
      constraints: {}
      create: {}
      dedupe: {}
      explain: {}
      help: {}
      import: {}
      init: {}
      licenses: {}
      link: {}
      login: {}
      logout: {}
      pack: {}
      patch: {}
      plugin: {}
      rebuild: {}
      set: {}
      unlink: {}
      unplug: {}
      version: {}
  bun:
    flags: [-b --bun, --watch, --hot, --silent, --smol, --workspaces, --if-present, --dry-run, -h --help, -v --version]
    options: [--cwd, -F --filter, -e --eval, -p --print, -r --preload, -c --config, --env-file, --registry]
    options_end: 1
    does:
      - { chdir: --cwd }
      - { code: [-e, -p], language: javascript }
      - { task: 1, packages: &bun-packages [-F, --workspaces] }
      - { script: 1, language: javascript }
      - { exec: all }
    commands:
      run: { options_end: 1, does: [{ task: 1, packages: *bun-packages }, { script: 1, language: javascript }, { exec: all }] }
      x: { options: [-p --package], options_end: 1, does: [{ exec: all }] }
      exec: { does: [{ code: all }] }
      install i: *from-npm
      add a: *from-npm
      remove rm: {}
      update: *from-npm
      publish: *to-npm
      test: {}
      build: {}
      pm: {}
      outdated: {}
      info: {}
      why: {}
      audit: {}
      create: {}
      init: {}
      link: {}
      unlink: {}
      patch: {}
      repl: {}
      upgrade: {}
  deno:
    flags: [-A --allow-all, -q --quiet, --dry-run]
    options: [-c --config, --import-map, --cwd]
    commands:
      eval: { flags: [-p --print], does: [{ code: 1, language: javascript }] }
      run: { options_end: 1, does: [{ script: 1, language: javascript }] }
      task: { options_end: 1, does: [{ task: 1 }] }
  corepack: { commands: { pnpm: { options_end: 1, does: [{ exec: [=pnpm, all] }] }, yarn: { options_end: 1, does: [{ exec: [=yarn, all] }] } } }
  lerna:
    options: [--scope, --ignore, --concurrency]
    commands: { exec: { does: [{ code: all }] }, run: { does: [{ task: 1, packages: [--scope, =*] }] } }
  npm-run-all run-s run-p: { does: [{ task: all }] }
  concurrently: { options: [-n --names, -c --prefix-colors, -p --prefix, -s --success, -m --max-processes], does: [{ code: 1 }, { code: 2 }, { code: 3 }, { code: 4 }] }
  nodemon: { options: [-x --exec, -w --watch, -e --ext, -i --ignore], does: [{ code: -x }] }
  cross-env shx: { options_end: 1, does: [{ exec: all }] }
  cross-env-shell: { options_end: 1, does: [{ code: all }] }
  env-cmd: { options: [-f --file, -e --environments, -r --rc-file], options_end: 1, does: [{ exec: all }] }
  dotenv dotenv-cli dotenvx:
    options: [-e, -f --file --env-file, -v, -p, --env]
    options_end: 1
    does: [{ exec: all }]
    commands: { run: *runs, get: {}, set: {}, list: {}, unset: {} }
  rimraf: { flags: [-g --glob], does: [{ delete: all, recursive: true }] }
  del-cli: { flags: [-f --force, -d --dry-run], options: [--cwd], does: [{ chdir: --cwd }, { delete: all, recursive: true, unless: -d }] }

  pip:
    options: [-r --requirement, -c --constraint, -e --editable, -i --index-url, --extra-index-url, -f --find-links, -t --target, --python, --proxy, --cache-dir]
    commands:
      install: &from-pypi
        options: [-r --requirement, -e --editable, -i --index-url --default-index, --extra-index-url --index, -f --find-links]
        does:
          - { fetch: [-i, $PIP_INDEX_URL, $UV_DEFAULT_INDEX, $UV_INDEX_URL], default: "https://pypi.org", unless: [--no-index, --offline] }
          - { <<: *from-url, fetch: [all, -r, -e, -f, --extra-index-url] }
          - { login: [all, -e, -i, --extra-index-url] }
      download: *from-pypi
      wheel: *from-pypi
  uv:
    flags: [-q --quiet, -v --verbose, -n --no-cache, --offline, --dry-run, -h --help]
    options: [--directory, --project, --config-file, --cache-dir, --color, -p --python]
    does: [{ chdir: --directory }]
    commands:
      run: &uv-run
        flags: [-m --module, -s --script, --frozen, --locked, --no-sync, --no-project, --isolated, --active, --all-extras, --all-groups, --all-packages, --no-dev, --dev]
        options: [-w --with, -p --python, -P --upgrade-package, --python-platform, --with-editable, --with-requirements, --from, --extra, --no-extra, --exclude-newer, --pip-args, --group, --only-group, --no-group, --package, --env-file, --index, --default-index, -i --index-url, --extra-index-url, --spec]
        options_end: 1
        does:
          - { exec: all }
          - { script: 1, matching: '^(.+\.py)$', language: python }
          - { code: 1, language: python-module, if: -m }
      tool: { commands: { run: *uv-run, install: *from-pypi } }
      pip: { commands: { install: *from-pypi, sync: *from-pypi } }
      add: *from-pypi
      sync: *from-pypi
      venv: { flags: [-c --clear, --seed], options: [--prompt], does: [{ delete: 1, existing: true, recursive: true, if: --clear }] }
      generate-shell-completion: *settings
  uvx: *uv-run
  pipx: { commands: { run: *uv-run, install: *from-pypi } }
  twine:
    options: [-r --repository, --repository-url, -u --username, -p --password]
    commands: { upload: { does: [{ fetch: --repository-url, default: "https://upload.pypi.org" }, { login: -p }] } }
  poetry pipenv pdm hatch rye pixi:
    options: [-C --directory, -P --project, -e --env --environment, --manifest-path, --python]
    does: [{ chdir: -C }]
    commands: { run: *runs, add: *from-pypi }
  conda mamba micromamba:
    options: [-n --name, -p --prefix, -c --channel, -r --root-prefix]
    commands:
      run: { flags: [--no-capture-output --live-stream], options: [--cwd], options_end: 1, does: [{ chdir: --cwd }, { exec: all }] }
      shell shell.bash shell.zsh: *settings
      install: &from-conda { does: [{ <<: *from-url, fetch: [all, -c] }, { fetch: "=https://conda.anaconda.org", unless: --offline }, { login: -c }] }
      create: *from-conda

  bundle bundler: { commands: { exec e: *runs } }
  gem:
    commands:
      owner: { options: [-a --add, -r --remove] }
      exec: *runs
      install i: { options: [-s --source], does: [{ fetch: -s, default: "https://rubygems.org" }, { login: -s }] }
  composer:
    options: [-d --working-dir]
    commands: { exec: *runs }
  cargo:
    flags: [-q --quiet, -v --verbose, --locked, --frozen, --offline, -h --help, +stable, +beta, +nightly]
    options: [-C, -Z, --color, --config, --manifest-path, -p --package, --target, --target-dir, -F --features, --registry, --token]
    commands:
      publish: { flags: [-n --dry-run] }
      install: &from-crates
        options: [--git, --index, --path]
        does: [{ fetch: [--git, --index], default: "https://index.crates.io", unless: [--offline, --registry] }, { login: [--git, --index] }]
      add: *from-crates
      fetch: *from-crates
      update: *from-crates
      owner: { options: [-a --add, -r --remove] }
      release: { flags: [-x --execute] }
      login: { does: [{ login: [1, stdin] }] }
      watch: { options: [-s --shell, -x --exec, -w --watch, -i --ignore], does: [{ code: -s }, { exec: after-- }] }
  rustup: { commands: { run: { options_end: 1, does: [{ exec: 2.. }] } } }
  go:
    style: single-dash
    options: [-C, -o]
    does: [{ chdir: -C }, { write: -o }]
    commands:
      get: &from-proxy { does: [{ fetch: $GOPROXY, before: ",", default: "https://proxy.golang.org" }] }
      mod: { commands: { download: *from-proxy, tidy: *from-proxy } }
      fmt: { does: [{ write: all }] }
  mvn mvnw: { style: single-dash, options: [-f -file, -pl -projects, -s -settings, -P, -T] }
  gradle gradlew: { flags: [-m --dry-run], options: [-x --exclude-task, -p --project-dir, -P, -D, --tests] }
  stack cabal opam: { commands: { exec: *runs, env: *settings } }

  asdf pyenv rbenv nodenv goenv jenv:
    commands:
      exec: *runs
      init: *settings
      virtualenv-init: *settings
  nvm: { commands: { exec: { options_end: 1, does: [{ exec: 2.. }] } } }
  fnm volta:
    options: [--using, --node, --npm, --yarn, --pnpm]
    commands:
      exec: *runs
      run: *runs
      env: *settings
  nix:
    commands:
      develop: &nix-shell { options: [-c --command], does: [{ exec: -c.. }] }
      shell: *nix-shell
  nix-shell: { options: [--run, --command, -A --attr, -I], does: [{ code: --run }, { code: --command }] }
  devbox: { commands: { run: *runs, shellenv: *settings } }
