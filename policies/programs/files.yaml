# Programs that create, copy, move and delete files. A leading `g` is GNU's version on macOS.
version: 1
programs:
  rm grm:
    abbreviations: true
    flags: [-r -R --recursive, -f --force, -d --dir, -v --verbose, -i, -I, -P, -x, --interactive, --no-preserve-root, --preserve-root, --one-file-system, --help, --version]
    # BSD's takes a `--help` after an operand for another file.
    does: [{ delete: all, recursive: -r }]
  rmdir: { flags: [-p --parents, -v --verbose], does: [{ delete: all }] }
  unlink: { does: [{ delete: all }] }
  srm wipe: { flags: [-r -R --recursive, -f --force], does: [{ delete: all, recursive: -r }] }
  rmz: { does: [{ delete: all, recursive: true }] }
  trash trash-put: { does: [{ delete: all, recursive: true }] }
  shred gshred:
    abbreviations: true
    flags: [-f --force, -u --remove, -v --verbose, -x --exact, -z --zero]
    options: [-n --iterations, -s --size, --random-source]
    does: [{ write: all, replaces: true }, { delete: all, if: -u }]
  cp gcp:
    abbreviations: true
    flags: [-r -R --recursive, -a --archive, -f --force, -i --interactive, -n --no-clobber, -p, -u --update, -v --verbose, -l --link, -s --symbolic-link, -L --dereference, -P --no-dereference, -T --no-target-directory, -b --backup, --parents]
    options: [-t --target-directory, -S --suffix]
    does:
      - { copy: all-but-last, to: last, recursive: [-r, -a], keeps: &no-clobber [-n, -b], prompts: -i, unless: -t }
      - { copy: all, to: -t, recursive: [-r, -a], keeps: *no-clobber, prompts: -i, if: -t }
  ditto: { options: [--arch, --bom], does: [{ copy: all-but-last, to: last, recursive: true }] }
  install ginstall:
    abbreviations: true
    flags: [-d --directory, -D, -b, -c, -C --compare, -p --preserve-timestamps, -s --strip, -v --verbose, -T --no-target-directory]
    options: [-t --target-directory, -m --mode, -o --owner, -g --group, -S --suffix, --strip-program]
    does:
      - { copy: all-but-last, to: last, unless: [-t, -d] }
      - { copy: all, to: -t, if: -t }
      - { mkdir: all, if: -d }
  mv gmv:
    abbreviations: true
    flags: [-f --force, -i --interactive, -n --no-clobber, -b --backup, -u --update, -v --verbose, -T --no-target-directory]
    options: [-t --target-directory, -S --suffix]
    does:
      - { move: all-but-last, to: last, keeps: *no-clobber, prompts: -i, unless: -t }
      - { move: all, to: -t, keeps: *no-clobber, prompts: -i, if: -t }
  rename: { flags: [-n --no-act --nono, -v --verbose, -f --force], does: [{ delete: 2.., existing: true, unless: -n }] }
  ln gln:
    abbreviations: true
    flags: [-s --symbolic, -f --force, -n --no-dereference, -r --relative, -v --verbose, -T --no-target-directory]
    options: [-t --target-directory, -S --suffix]
    does:
      # Other programs follow a link unseen, so making one counts as a copy.
      - { read: [all-but-last, only], unless: -t }
      - { read: all, if: -t }
      - { link: all-but-last, to: last, replaces: -f, unless: -t }
      - { link: only, to: =., replaces: -f, unless: -t }
      - { link: all, to: -t, replaces: -f, if: -t }
  link: { does: [{ read: 1 }, { link: 1, to: 2 }] }
  mkdir: { flags: [-p --parents, -v --verbose], options: [-m --mode], does: [{ mkdir: all }] }
  mkfifo: { options: [-m --mode], does: [{ write: all }] }
  touch: { flags: [-a, -c --no-create, -m], options: [-d --date, -r --reference, -t], does: [{ write: all }] }
  truncate gtruncate: { abbreviations: true, flags: [-c --no-create], options: [-s --size, -r --reference], does: [{ write: all, replaces: true }] }
  fallocate: { options: [-l --length, -o --offset], does: [{ write: all }] }
  tee gtee: { flags: [-a --append, -i --ignore-interrupts, -p], does: [{ write: all, replaces: true, keeps: -a }, { prints: input }] }
  sponge: { flags: [-a], does: [{ write: all, replaces: true, keeps: -a }] }
  dd gdd dcfldd dc3dd:
    does: [{ read: all, key: if }, { write: all, key: of, replaces: true }]
  ddrescue: { flags: [-f --force, -n --no-scrape, -d --idirect], options: [-r --retry-passes, -b --sector-size], does: [{ read: 1 }, { write: 2.. }] }
  split:
    options: [-a --suffix-length, -b --bytes, -C --line-bytes, -l --lines, -n --number, -t --separator, --additional-suffix, --filter]
    does: [{ read: 1 }, { write: 2, default: xaa }, { code: --filter }]
  patch:
    flags: [--dry-run -C --check, -R --reverse, -N --forward, -f --force, -s --silent, -b --backup]
    options: [-p --strip, -i --input, -o --output, -d --directory, -r --reject-file, -F --fuzz, -z --suffix, -B --prefix, -D --ifdef, -V --version-control, -Y, -g]
    does: [{ chdir: -d }, { write: [1, -o], unless: --dry-run }, { patch: [-i, 2], default: "-", unless: [--dry-run, -o] }]

  # These empty the folder that they are about to fill.
  venv virtualenv:
    flags: [--clear, --system-site-packages, --upgrade, --upgrade-deps, --without-pip, --copies, --symlinks]
    options: [-p --python, --prompt]
    does: [{ delete: all, existing: true, recursive: true, if: --clear }]
  vite: { partial: true, flags: [--emptyOutDir], options: [--outDir], does: [{ delete: --outDir, existing: true, recursive: true, if: --emptyOutDir }] }
  hugo: { partial: true, flags: [--cleanDestinationDir], options: [-d --destination], does: [{ delete: -d, existing: true, recursive: true, if: --cleanDestinationDir }] }
  expo:
    partial: true
    commands:
      prebuild: { flags: [--clean], does: [{ delete: ["=android", "=ios"], existing: true, recursive: true, if: --clean }] }
  jekyll: { partial: true, options: [-d --destination], does: [{ delete: -d, existing: true, recursive: true }] }

  chmod gchmod:
    abbreviations: true
    # `-w`, `-x` and `-r` are modes, and take the place of the first operand.
    flags: [-R --recursive, -f --silent --quiet, -v --verbose, -c --changes, -h, -w, -x, -r, --no-preserve-root]
    options: [--reference]
    does:
      - { write: 2.., recursive: -R, unless: [--reference, -w, -x, -r] }
      - { write: all, recursive: -R, if: [--reference, -w, -x, -r] }
  chown chgrp gchown:
    abbreviations: true
    flags: [-R --recursive, -f --silent --quiet, -v --verbose, -c --changes, -h --no-dereference, -H, -L, -P, --no-preserve-root]
    options: [--reference, --from]
    does:
      - { write: 2.., recursive: -R, unless: --reference }
      - { write: all, recursive: -R, if: --reference }
  chattr chflags: { flags: [-R], does: [{ write: last, recursive: -R }] }
  setfacl:
    flags: [-R --recursive, -b --remove-all, -k --remove-default, -d --default]
    options: [-m --modify, -x --remove, -M --modify-file, -X --remove-file, --set]
    does: [{ write: all, recursive: -R }]

  # They show names and sizes, and no content.
  ls: { flags: [-d --directory, -l], does: [{ prints: listing, unless: -l }, { prints: summary }] }
  stat du df file tree lsof: { does: [{ prints: summary }] }
  wc cksum sum md5 md5sum shasum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum:
    does: [{ prints: summary }]
