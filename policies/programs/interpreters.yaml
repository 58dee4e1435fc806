# Programs that run code in a language other than the shell's.
version: 1
programs:
  python pypy py ipython:
    flags: [-b, -B, -d, -E, -i, -I, -O, -P, -q, -s, -S, -u, -v, -x, -V --version, -h --help]
    options: [-W, -X, --check-hash-based-pycs]
    # Python's own options end at `-c` and `-m`, so what follows them is taken as an operand.
    attached: [-c, -m]
    options_end: 1
    does:
      - { code: [-c, 1], language: python, if: -c }
      - { exec: [-m, all], if: -m }
      - { code: [-m, 1], language: python-module, if: -m }
      - { script: 1, default: "-", language: python, unless: [-c, -m, -V, -h] }
  node nodejs tsx ts-node:
    flags: [-p --print, -c --check, -i --interactive, -v --version, -h --help, --test, --watch]
    options: [-e --eval -pe, -r --require, -C --conditions, --import, --loader --experimental-loader, --input-type, --env-file, --env-file-if-exists, --run, --tsconfig, --title, --watch-path, --disable-warning, --test-name-pattern, --test-reporter, --unhandled-rejections, --dns-result-order]
    options_end: 1
    does:
      - { code: -e, language: javascript }
      - { code: 1, language: javascript, if: -p, unless: -e }
      - { task: --run }
      - { script: 1, default: "-", language: javascript, unless: [-e, -p, -c, -v, -h, --test, --run] }
  ruby jruby:
    flags: [-a, -c, -l, -n, -p, -s, -w, -v --version, -h --help]
    options: [-e, -r, -I, -C, -E --encoding]
    attached: [-i, -F, -W, "-0"]
    options_end: 1
    does:
      - { chdir: -C }
      - { code: -e, language: ruby }
      - { script: 1, default: "-", language: ruby, unless: [-e, -c, -v, -h] }
      - { read: all, if: [-n, -p], unless: -i }
      - { write: all, if: -i }
  perl:
    # Digits are the values of `-0` and `-l`, which other flags may follow: `-0777pi`.
    flags: [-a, -c, -l, -n, -p, -s, -t, -T, -w, -W, -v --version, -h --help, "-0", "-1", "-2", "-7"]
    options: [-e -E, -I]
    attached: [-i, -F, -M -m, -C, -V, -x]
    options_end: 1
    does:
      - { code: -e, language: perl }
      - { script: 1, default: "-", language: perl, unless: [-e, -c, -v, -V, -h] }
      - { read: all, if: [-n, -p], unless: -i }
      - { write: all, if: -i }
  php:
    flags: [-l --syntax-check, -v --version, -h --help, -i --info, -m --modules, -n, -a]
    options: [-r --run, -R --process-code, -B --process-begin, -E --process-end, -f --file, -d --define, -c --php-ini, -S --server, -t --docroot]
    options_end: 1
    does:
      - { code: [-r, -R, -B, -E], language: php }
      - { script: [-f, 1], default: "-", language: php, unless: [-r, -R, -l, -v, -h, -i, -m, -S] }
  osascript:
    options: [-e, -l, -s]
    options_end: 1
    does:
      - { code: [-e, stdin], matching: 'do shell script "([^"]+)"' }
      - { code: -e, language: other }
      - { script: 1, default: "-", language: other, unless: -e }
  lua luajit rscript julia groovy elixir tclsh:
    flags: [-v --version, -h --help]
    options: [-e --eval, -l]
    options_end: 1
    does:
      - { code: -e, language: other }
      - { script: 1, default: "-", language: other, unless: [-e, -v, -h] }
      # The usual ways to run a command, and to remove or read a path, with a literal argument.
      - { code: [-e, stdin], matching: '(?:os\.execute|io\.popen|\bsystem|System\.shell)\s*\(\s*(?:"([^"]+)"|''([^'']+)'')|\brun\(`([^`]+)`|^\s*exec +(.+)' }
      - { delete: [-e, stdin], matching: '(?:\bunlink|\brm|File\.rm_rf!?)\(\s*["'']([^"'']+)["'']\s*(?:[,;]\s*recursive|\))|\bfile delete -force +(\S+)', recursive: true }
      - { delete: [-e, stdin], matching: '(?:os|file)\.remove\(\s*["'']([^"'']+)' }
      - { read: [-e, stdin], matching: '(?:io\.lines|readLines|readlines|File\.read!?)\(\s*["'']([^"'']+)' }
  java:
    style: single-dash
    flags: [-jar]
    options: [-cp -classpath --class-path, -p --module-path]
    options_end: 1
    does: [{ script: 1, language: other, if: -jar }]
  expect:
    options: [-c, -f]
    options_end: 1
    does:
      - { code: -c, language: other }
      - { script: [-f, 1], default: "-", language: other, unless: -c }
      - { code: [-c, stdin], matching: '(?:^|;)\s*(?:spawn|exec) +([^;]+)' }
