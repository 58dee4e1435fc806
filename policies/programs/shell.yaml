# Shells, and the commands that scripts are made of.
version: 1
programs:
  sh bash dash ksh mksh oksh ash hush yash posh rbash csh tcsh: &sh
    flags: [-c, -s, -n, -i, -l --login, -e +e, -x +x, -u +u, -v, -a, -f, -m, -r, -p, -E, -b, -h, -k, -t, -B, -C, -H, -P, -T, --noediting, --restricted, --verbose, --no-rcs, --norc, --noprofile, --posix, --version, --help]
    options: [-o +o, -O +O, --rcfile --init-file]
    options_end: 1
    does:
      - { script: [$BASH_ENV, $ENV] }
      - { code: [$PROMPT_COMMAND] }
      - { code: 1, if: -c, unless: -n }
      - { read: 1, if: [-v, -x], unless: [-c, -s] } # they echo the script
      - { script: 1, default: "-", unless: [-c, -s, -n, --version, --help] }
      - { script: stdin, if: -s, unless: [-c, -n] }
  zsh: { <<: *sh, options: [-o +o, --emulate] }
  fish nu elvish xonsh:
    flags: [-i --interactive, -l --login, -n --no-execute, -N --no-config, -P --private, -v --version, -h --help]
    options: [-c --command --commands, -C --init-command]
    options_end: 1
    does:
      - { code: -c, unless: -n }
      - { code: -C, unless: -n }
      - { script: 1, default: "-", unless: [-c, -n, -v, -h] }
  exec:
    flags: [-c, -l]
    options: [-a]
    options_end: 1
    does: [{ exec: all }]
  command:
    flags: [-v, -V, -p]
    options_end: 1
    does: [{ exec: all, unless: [-v, -V] }, { prints: program, if: -v }]
  repeat:
    options_end: 1
    does: [{ exec: 2.. }]
  builtin noglob nocorrect:
    options_end: 1
    does: [{ exec: all }]
  read mapfile readarray:
    flags: [-r, -s, -e]
    options: [-a, -d, -i, -n, -N, -p, -u, -O, -C, -c]
    does: [{ prints: summary }]
  echo print: { does: [{ prints: echo }] }
  printf: { does: [{ prints: printf }] }
  pwd: { does: [{ prints: folder }] }
  dirname: { does: [{ prints: parent }] }
  basename: { does: [{ prints: base-name }] }
  realpath grealpath: { options: [--relative-to, --relative-base], does: [{ prints: real-path, unless: [--relative-to, --relative-base] }] }
  readlink greadlink: { flags: [-f --canonicalize, -e --canonicalize-existing, -m --canonicalize-missing], does: [{ prints: real-path, if: [-f, -e, -m] }] }
  cygpath wslpath: { options: [-t --type], does: [{ prints: real-path, unless: [-p, --path] }] }
  which: { does: [{ prints: program }] }
  mktemp:
    flags: [-d --directory, -t, -u --dry-run, -q --quiet]
    options: [-p, --suffix]
    attached: [--tmpdir]
    does: [{ prints: temporary }]
  date gdate:
    flags: [-u --utc, -R --rfc-email, -j]
    options: [-d --date, -f --file, -r --reference, -s --set, -v]
    attached: [-I --iso-8601]
    does: [{ read: -f }, { prints: name, unless: -f }]
  whoami logname hostname uname nproc uuidgen id: { does: [{ prints: name }] }
  "test [ true false : sleep": { does: [{ prints: summary }] }
  # They print shell code that is meant for `eval`.
  ssh-agent:
    flags: [-c, -s, -k, -D, -d]
    options: [-a, -E, -O, -P, -t]
    options_end: 1
    does: [{ exec: all }, { prints: settings }]
  dircolors keychain gpg-agent dbus-launch lesspipe starship zoxide path_helper register-python-argcomplete:
    does: [{ prints: settings }]
