# Programs that run another command.
version: 1
programs:
  sudo:
    abbreviations: true
    flags: [-l --list, -v --validate, -e --edit, -s --shell, -i --login, -E --preserve-env, -H --set-home, -n --non-interactive, -b --background, -k --reset-timestamp, -S --stdin, -A --askpass]
    options: [-u --user, -g --group, -C --close-from, -D --chdir, -h --host, -p --prompt, -R --chroot, -r --role, -t --type, -T --command-timeout, -U --other-user]
    options_end: 1
    does:
      - { chdir: -D }
      - { exec: all, unless: [-l, -v, -e] }
      - { write: all, if: -e }
  env:
    abbreviations: true
    flags: [-i --ignore-environment, -0 --null, -v --debug]
    options: [-u --unset, -C --chdir, -S --split-string, -a --argv0, -P]
    options_end: 1
    does:
      - { chdir: -C }
      - { unset: -u }
      - { unset: =*, if: -i }
      - { exec: all, unless: -S }
      - { code: [-S, all], if: -S }
  nice: { options: [-n --adjustment], options_end: 1, does: [{ exec: all }] }
  nohup: { options_end: 1, does: [{ exec: all }] }
  timeout:
    abbreviations: true
    flags: [--foreground, --preserve-status, -v --verbose]
    options: [-s --signal, -k --kill-after]
    options_end: 1
    does: [{ exec: 2.. }]
  xargs:
    grammar: xargs
    abbreviations: true
    flags: [-0 --null, -r --no-run-if-empty, -t --verbose, -p --interactive, -x --exit, -o --open-tty]
    options: [-a --arg-file, -d --delimiter, -E, -I, -J, -L, -n --max-args, -P --max-procs, -s --max-chars, -R, -S, --process-slot-var]
    attached: [-i --replace, -e --eof, -l --max-lines]
    options_end: 1
  find: { grammar: find, style: single-dash }
  ssh:
    options: [-B, -b, -c, -D, -E, -e, -F, -I, -i, -J, -L, -l, -m, -O, -o, -P, -p, -Q, -R, -S, -W, -w]
    options_end: 2
    does:
      - { fetch: 1 }
      - { code: -o, key: [proxycommand, localcommand] }
      - { code: 2.., remote: true }
