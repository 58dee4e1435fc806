# Programs that run another command.
version: 1
programs:
  # As another user
  sudo sudo-rs:
    abbreviations: true
    flags: [-l --list, -v --validate, -e --edit, -s --shell, -i --login, -E --preserve-env, -H --set-home, -n --non-interactive, -b --background, -k --reset-timestamp, -K --remove-timestamp, -S --stdin, -A --askpass, -B --bell, -N --no-update, -P --preserve-groups, -V --version, --help]
    options: [-u --user, -g --group, -C --close-from, -D --chdir, -h --host, -p --prompt, -R --chroot, -r --role, -t --type, -T --command-timeout, -U --other-user]
    options_end: 1
    does:
      - { chdir: -D }
      - { exec: all, unless: [-l, -v, -e, -s, -i] }
      - { exec: all, default: sh, if: [-s, -i] }
      - { write: all, if: -e }
      - { login: stdin, if: -S }
  sudoedit: { options: [-u --user, -g --group], does: [{ write: all }] }
  doas:
    flags: [-n, -s, -L]
    options: [-u, -a, -C]
    options_end: 1
    does: [{ exec: all, unless: -C }]
  su:
    abbreviations: true
    flags: [-l --login, -m -p --preserve-environment, -P --pty, -f --fast, -h --help, -V --version]
    options: [-c --command --session-command, -s --shell, -g --group, -G --supp-group, -w --whitelist-environment]
    does: [{ code: -c }, { script: stdin, unless: [-c, -h, -V] }]
  runuser:
    flags: [-l --login, -m -p --preserve-environment, -P --pty]
    options: [-u --user, -c --command --session-command, -s --shell, -g --group, -G --supp-group, -w --whitelist-environment]
    does: [{ code: -c }, { exec: all, if: -u }]
  sg: { flags: [-c], does: [{ code: 2.. }] }
  pkexec: { flags: [--keep-cwd, --disable-internal-agent], options: [-u --user], options_end: 1, does: [{ exec: all }] }
  run0:
    options: [-u --user, -g --group, -D --chdir, --unit, --property, --description, --slice, --nice, --setenv, --machine, --background]
    options_end: 1
    does: [{ chdir: -D }, { exec: all }]
  gosu su-exec setuidgid envuidgid envdir: { options_end: 1, does: [{ exec: 2.. }] }
  setpriv:
    options: [--reuid, --regid, --ruid, --euid, --rgid, --egid, --groups, --inh-caps, --ambient-caps, --bounding-set, --securebits, --pdeathsig, --selinux-label, --apparmor-profile]
    options_end: 1
    does: [{ exec: all }]
  fakeroot: { options: [-l --lib, --faked, -s, -i, -b], options_end: 1, does: [{ exec: all }] }

  # In another environment
  env genv:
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
  direnv:
    commands:
      exec: { options_end: 1, does: [{ exec: 2.. }] }
      hook: &hook { does: [{ prints: settings }] }
      export: *hook
      allow permit grant: {}
  busybox toybox coreutils: { options_end: 1, does: [{ exec: all }] }
  chroot: { options: [--userspec, --groups], options_end: 1, does: [{ exec: 2.. }] }
  unshare:
    flags: [-f --fork, -r --map-root-user, -c --map-current-user, -m --mount, -u --uts, -i --ipc, -n --net, -p --pid, -U --user, -C --cgroup, -T --time]
    options: [-R --root, -w --wd, -S --setuid, -G --setgid, --map-user, --map-group, --map-users, --map-groups, --propagation, --setgroups, --boottime, --monotonic]
    options_end: 1
    does: [{ chdir: -w }, { exec: all }]
  nsenter:
    flags: [-a --all, -F --no-fork]
    options: [-t --target, -S --setuid, -G --setgid, -W --wdns]
    attached: [-m --mount, -u --uts, -i --ipc, -n --net, -p --pid, -U --user, -C --cgroup, -T --time, -r --root, -w --wd]
    options_end: 1
    does: [{ exec: all }]
  bwrap:
    options: [--chdir, --dev, --proc, --tmpfs, --dir, --uid, --gid, --hostname, --unsetenv, --remount-ro, --cap-add, --cap-drop, --perms, --size, --seccomp, --argv0, --lock-file, --mqueue]
    pairs: [--bind, --bind-try, --ro-bind, --ro-bind-try, --dev-bind, --dev-bind-try, --symlink, --setenv, --file, --chmod]
    options_end: 1
    does: [{ chdir: --chdir }, { exec: all }]
  sandbox-exec: { options: [-f, -n, -p, -D], options_end: 1, does: [{ exec: all }] }
  systemd-run:
    flags: [--user, --system, --scope, -t --pty, -P --pipe, -q --quiet, -G --collect, --wait, -d --same-dir, -r --remain-after-exit, --no-block]
    options: [-u --unit, -p --property, -E --setenv, -H --host, -M --machine, --description, --slice, --uid, --gid, --nice, --working-directory, --service-type, --on-active, --on-boot, --on-startup, --on-calendar, --on-unit-active, --on-unit-inactive, --timer-property, --path-property, --socket-property]
    options_end: 1
    does: [{ chdir: --working-directory }, { exec: all }]
  systemd-inhibit: { options: [--what, --who, --why, --mode], options_end: 1, does: [{ exec: all }] }
  xvfb-run:
    flags: [-a --auto-servernum, -d --auto-display, -l --listen-tcp]
    options: [-e --error-file, -f --auth-file, -n --server-num, -p --xauth-protocol, -s --server-args, -w --wait]
    options_end: 1
    does: [{ exec: all }]
  xcrun:
    style: single-dash
    flags: [-f --find, -r --run, -v --verbose, -l --log]
    options: [--sdk, --toolchain]
    options_end: 1
    does: [{ exec: all, unless: -f }]
  proxychains: { flags: [-q], options: [-f], options_end: 1, does: [{ exec: all }] }
  torsocks: { options: [-u --user, -p --pass, -a --address, -P --port], options_end: 1, does: [{ exec: all }] }
  faketime: { flags: [-f, -m], options_end: 1, does: [{ exec: 2.. }] }
  arch:
    style: single-dash
    flags: [-arm64, -arm64e, -x86_64, -i386]
    options: [-arch, -d, -e]
    options_end: 1
    does: [{ exec: all }, { prints: name }]
  setarch: { options_end: 2, does: [{ exec: 2.. }] }
  sshpass:
    flags: [-e, -v]
    options: [-p, -f, -d, -P]
    options_end: 1
    does: [{ login: -p }, { exec: all }]
  wsl:
    flags: [-e --exec, -l --list]
    options: [-d --distribution, -u --user, --cd, --unregister, -t --terminate]
    options_end: 1
    does: [{ code: all, remote: true }]

  # With other limits, or at another time
  nohup setsid chronic unbuffer eatmydata firejail catchsegv nocache ccache sccache tini dumb-init dbus-run-session valgrind winpty linux32 linux64 ifne:
    options_end: 1
    does: [{ exec: all }]
  nice gnice: { abbreviations: true, options: [-n --adjustment], options_end: 1, does: [{ exec: all }] }
  ionice:
    flags: [-t --ignore]
    options: [-c --class, -n --classdata, -p --pid, -P --pgid, -u --uid]
    options_end: 1
    does: [{ exec: all, unless: [-p, -P, -u] }]
  chrt:
    flags: [-p --pid, -f --fifo, -r --rr, -o --other, -b --batch, -i --idle, -d --deadline]
    options: [-T --sched-runtime, -P --sched-period, -D --sched-deadline]
    options_end: 1
    does: [{ exec: 2.., unless: -p }]
  taskset: { flags: [-p --pid, -c --cpu-list, -a --all-tasks], options_end: 1, does: [{ exec: 2.., unless: -p }] }
  numactl:
    options: [-i --interleave, -m --membind, -N --cpunodebind, -C --physcpubind, -p --preferred]
    options_end: 1
    does: [{ exec: all }]
  prlimit: { options: [-p --pid, -o --output], options_end: 1, does: [{ exec: all }] }
  cpulimit: { options: [-l --limit, -p --pid, -e --exe, -c --cpu], options_end: 1, does: [{ exec: all }] }
  stdbuf gstdbuf: { abbreviations: true, options: [-i --input, -o --output, -e --error], options_end: 1, does: [{ exec: all }] }
  caffeinate: { flags: [-d, -i, -m, -s, -u], options: [-t, -w], options_end: 1, does: [{ exec: all }] }
  timeout gtimeout:
    abbreviations: true
    flags: [-f --foreground, -p --preserve-status, -v --verbose]
    options: [-s --signal, -k --kill-after]
    options_end: 1
    does: [{ exec: 2.. }]
  flock:
    flags: [-s --shared, -x -e --exclusive, -u --unlock, -n --nonblock --nb, -o --close, -F --no-fork, --verbose]
    options: [-w --timeout --wait, -E --conflict-exit-code, -c --command]
    options_end: 2
    does: [{ code: -c }, { exec: 2.. }]
  watch:
    flags: [-b --beep, -c --color, -e --errexit, -g --chgexit, -p --precise, -t --no-title, -w --no-wrap, -x --exec]
    options: [-n --interval, -q --equexit]
    attached: [-d --differences]
    options_end: 1
    does: [{ code: all, unless: -x }, { exec: all, if: -x }]
  entr: { flags: [-a, -c, -d, -n, -p, -r, -s, -z], options_end: 1, does: [{ exec: all, unless: -s }, { code: 1, if: -s }] }
  watchexec:
    flags: [-r --restart, -n, -p --postpone, -q --quiet]
    options: [-w --watch, -e --exts, -f --filter, -i --ignore, -d --debounce, -s --signal, -E --env, --shell, --workdir, -o --on-busy-update]
    attached: [-c --clear]
    options_end: 1
    does: [{ chdir: --workdir }, { code: all }]
  at batch: { flags: [-l, -c, -d -r, -m], options: [-f, -q, -t], does: [{ script: -f, default: "-", unless: [-l, -c, -d] }] }
  daemonize: { options: [-c, -e, -E, -o, -p, -l, -u], options_end: 1, does: [{ chdir: -c }, { exec: all }] }

  # Measured or traced
  time gtime:
    flags: [-p --portability, -v --verbose, -a --append, -q --quiet, -l, -h]
    options: [-f --format, -o --output]
    options_end: 1
    does: [{ write: -o }, { exec: all }]
  hyperfine:
    flags: [-N, -i --ignore-failure, --show-output]
    options: [-w --warmup, -m --min-runs, -M --max-runs, -r --runs, -s --setup, -p --prepare, -c --cleanup, --conclude, --reference, -S --shell, -n --command-name, -u --time-unit, -D --parameter-step-size, --style, --sort, --input, --output, --export-json, --export-csv, --export-markdown, --export-asciidoc, --export-orgmode]
    pairs: [-L --parameter-list, -P --parameter-scan]
    does: [{ code: -s }, { code: -p }, { code: -c }, { code: --conclude }, { code: --reference }, { code: 1 }, { code: 2 }, { code: 3 }, { code: 4 }]
  dtruss: { flags: [-a, -c, -d, -e, -f, -l, -L, -o, -s], options: [-b, -n, -p, -t, -W], options_end: 1, does: [{ exec: all }] }
  strace ltrace:
    flags: [-f --follow-forks, -c, -C, -t, -T, -r, -v, -x, -y, -q, -k]
    options: [-e, -o --output, -p --attach, -s --string-limit, -u --user, -E --env, -P --trace-path, -a, -b, -I, -O, -S, -U, -X, --trace, --inject]
    options_end: 1
    does: [{ exec: all }]
  perf:
    commands:
      stat: &stat
        flags: [-a --all-cpus, -g, -d --detailed]
        options: [-e --event, -o --output, -p --pid, -t --tid, -r --repeat, -F --freq, -c --count, -C --cpu, -x --field-separator, -I --interval-print, --call-graph]
        options_end: 1
        does: [{ exec: all }]
      record: *stat
      trace: *stat
  gdb:
    style: single-dash
    flags: [--args, --batch, -q --quiet]
    options: [-ex --eval-command, -x --command, -p --pid, -iex, --cd, --core, --directory, --data-directory, --tty]
    options_end: 1
    does: [{ exec: all, if: --args }, { code: [-ex, -iex], matching: '^(?:shell +|!)(.+)' }]
  rlwrap: { options: [-b, -C, -D, -f, -H, -l, -P, -s, -S, -z], options_end: 1, does: [{ exec: all }] }
  # util-linux takes the command with -c, and BSD after the file.
  script:
    flags: [-a --append, -e --return, -f --flush, -q --quiet, -F]
    options: [-c --command, -E --echo, -I --log-in, -O --log-out, -B --log-io, -T --log-timing, -m --logging-format, -o --output-limit]
    options_end: 2
    does: [{ code: -c }, { write: 1, replaces: true, keeps: -a }, { exec: 2.. }]

  # In a terminal of its own
  tmux:
    leading: true
    options: [-c, -f, -L, -S, -T]
    does: [{ code: -c }]
    commands:
      new-session new:
        flags: [-d, -A, -D, -E, -P, -X]
        options: [-c, -e, -F, -f, -n, -s, -t, -x, -y]
        options_end: 1
        does: [{ chdir: -c }, { code: all }]
      new-window neww split-window splitw respawn-pane respawnp respawn-window respawnw:
        flags: [-a, -b, -d, -f, -h, -k, -v, -P]
        options: [-c, -e, -F, -l, -n, -p, -t]
        options_end: 1
        does: [{ chdir: -c }, { code: all }]
      send-keys send: { flags: [-l, -R], options: [-t, -N], does: [{ code: 1 }] }
      run-shell run: { flags: [-b], options: [-c, -d, -t], does: [{ code: 1 }] }
  screen:
    flags: [-d, -D, -m, -L, -r, -R, -x, -X, -Q, -ls -list, -wipe]
    options: [-S, -c, -e, -h, -p, -s, -t, -T, -Logfile]
    options_end: 1
    does: [{ exec: all, unless: [-r, -R, -x, -X, -Q, -ls, -wipe] }]

  # Once for each of many things
  xargs gxargs:
    grammar: xargs
    abbreviations: true
    flags: [-0 --null, -r --no-run-if-empty, -t --verbose, -p --interactive, -x --exit, -o --open-tty]
    options: [-a --arg-file, -d --delimiter, -E, -I, -J, -L, -n --max-args, -P --max-procs, -s --max-chars, -R, -S, --process-slot-var]
    attached: [-i --replace, -e --eof, -l --max-lines]
    options_end: 1
    does: [{ read: -a }]
  parallel:
    grammar: parallel
    flags: [-0 --null, -k --keep-order, -q --quote, -u --ungroup, -v, -m, -X, --bar, --eta, --progress, --tag, --pipe, --line-buffer, --will-cite]
    options: [-a --arg-file, -d --delimiter, -I, -j --jobs -P --max-procs, -n --max-args, -N, -L, -C --colsep, -S --sshlogin, --block, --delay, --halt, --joblog, --load, --results, --retries, --timeout, --tmpdir, --trim, --workdir]
    options_end: 1
    does: [{ read: -a }]
  fd fdfind:
    grammar: fd
    flags: [-H --hidden, -I --no-ignore, -u --unrestricted, -s --case-sensitive, -i --ignore-case, -g --glob, -F --fixed-strings, -a --absolute-path, -l --list-details, -L --follow, -p --full-path, -0 --print0, -q --quiet, "-1", --regex, --prune, --no-ignore-vcs, --no-ignore-parent, --no-require-git, --strip-cwd-prefix, --one-file-system, --show-errors]
    options: [-x --exec, -X --exec-batch, -e --extension, -t --type, -E --exclude, -d --max-depth --maxdepth, -S --size, -o --owner, -c --color, -j --threads, -C --base-directory, --search-path, --min-depth, --exact-depth, --and, --changed-within --change-newer-than --changed-after --newer, --changed-before --change-older-than --older, --format, --batch-size, --ignore-file, --max-results, --path-separator]
    does: [{ chdir: -C }]
  find gfind bfs: { grammar: find, style: single-dash }
