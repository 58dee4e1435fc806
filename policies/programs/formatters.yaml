# Formatters and fixers, which change their operands in place.
version: 1
programs:
  prettier:
    flags: [-w --write, -c --check, -l --list-different, -u --ignore-unknown, --cache]
    options: [--config, --ignore-path, --parser, --plugin, --log-level, --print-width, --tab-width, --trailing-comma, --end-of-line, --stdin-filepath, --cache-location]
    does: [{ write: all, if: -w }, { read: all, unless: [-w, -c, -l] }]
  eslint eslint_d oxlint stylelint standard xo markdownlint markdownlint-cli2 tflint:
    flags: [--fix, --cache, --quiet]
    options: [-c --config, -f --format --formatter, -o --output-file, --ext, --rule, --ignore-pattern, --ignore-path, --max-warnings, --cache-location, --fix-type, --parser, --plugin]
    does: [{ write: all, if: --fix }, { write: -o }]
  biome:
    flags: [--write --fix --apply --apply-unsafe, --unsafe, --staged, --changed]
    options: [--config-path, --reporter, --max-diagnostics, --diagnostic-level, --stdin-file-path]
    commands:
      check: &biome { does: [{ write: all, if: --write }] }
      format: *biome
      lint: *biome
  dprint: { options: [-c --config, --excludes], commands: { fmt: { does: [{ write: all }] } } }
  black isort oxfmt stylua rustfmt ormolu nixfmt alejandra mdformat:
    flags: [--check --check-only, --diff, -q --quiet, -v --verbose, --version, -h --help]
    options: [-l --line-length, -t --target-version, --config, --config-path, --settings-path, --profile, --include, --exclude, --extend-exclude, --skip, --edition, --emit, --stdin-filename]
    does: [{ write: all, unless: [--check, --diff, --emit] }]
  ruff:
    flags: [--check, --diff, --fix, --fix-only, --unsafe-fixes, --add-noqa, -q --quiet, --preview]
    options: [--config, --select, --ignore, --extend-select, --exclude, --extend-exclude, --line-length, --target-version, --output-format, -o --output-file, --stdin-filename]
    commands:
      format: { does: [{ write: all, unless: [--check, --diff] }] }
      check: { does: [{ write: all, if: [--fix, --fix-only, --add-noqa], unless: --diff }, { write: -o }] }
  autopep8 yapf autoflake docformatter clang-format cmake-format swift-format google-java-format:
    flags: [-i --in-place --replace, -r --recursive, -a --aggressive]
    options: [--style -style, --max-line-length, --exclude, --ignore, --select, --configuration]
    does: [{ write: all, if: -i }]
  pyupgrade jscodeshift: { options: [-t --transform, --parser, --extensions], does: [{ write: all, unless: --dry }] }
  gofmt goimports gofumpt golines shfmt:
    style: single-dash
    flags: [-w -write, -l -list, -d -diff, -s]
    options: [-r, -local, -i -indent, -ln]
    does: [{ write: all, if: -w }]
  rubocop standardrb:
    flags: [-a --autocorrect --auto-correct --fix, -A --autocorrect-all, -x --fix-layout]
    options: [-c --config, -f --format, -o --out, -r --require, --only, --except]
    does: [{ write: all, if: [-a, -A, -x] }, { write: -o }]
  ktlint: { flags: [-F --format], does: [{ write: all, if: -F }] }
  swiftformat phpcbf pint: { options: [--config, --standard, --preset], does: [{ write: all, unless: [--lint, --dryrun, --test] }] }
  php-cs-fixer sqlfluff taplo:
    options: [--config, --rules, -d --dialect]
    commands:
      fix: &fixes { does: [{ write: all, unless: [--dry-run, --check] }] }
      format fmt: *fixes
  codespell typos: { flags: [-w --write-changes], options: [-S --skip, -L --ignore-words-list, --config], does: [{ write: all, if: -w }] }
