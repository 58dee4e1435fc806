# Shells, and the commands that scripts are made of.
version: 1
programs:
  sh bash zsh dash ksh mksh ash yash posh rbash fish csh tcsh:
    flags: [-c, -s, -n, -i, -l --login, -e +e, -x +x, -u +u, -v, -a, -f, -m, -r, -p, -E, --norc, --noprofile, --posix, --version, --help]
    options: [-o +o, -O +O, --rcfile --init-file]
    options_end: 1
    does:
      - { script: [$BASH_ENV, $ENV] }
      - { code: [$PROMPT_COMMAND] }
      - { code: 1, if: -c, unless: -n }
      - { script: 1, default: "-", unless: [-c, -s, -n, --version, --help] }
      - { script: stdin, if: -s, unless: [-c, -n] }
  exec:
    flags: [-c, -l]
    options: [-a]
    options_end: 1
    does: [{ exec: all }]
  command:
    flags: [-v, -V, -p]
    options_end: 1
    does: [{ exec: all, unless: [-v, -V] }, { prints: program, if: -v }]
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
  realpath: { options: [--relative-to, --relative-base], does: [{ prints: real-path, unless: [--relative-to, --relative-base] }] }
  readlink: { flags: [-f --canonicalize, -e --canonicalize-existing, -m --canonicalize-missing], does: [{ prints: real-path, if: [-f, -e, -m] }] }
  which: { does: [{ prints: program }] }
  mktemp:
    flags: [-d --directory, -t, -u --dry-run, -q --quiet]
    options: [-p, --suffix]
    attached: [--tmpdir]
    does: [{ prints: temporary }]
  date whoami hostname uname nproc uuidgen id arch: { does: [{ prints: name }] }
  "test [ true false : sleep": { does: [{ prints: summary }] }
