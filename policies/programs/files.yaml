# Programs that read, write and delete files.
version: 1
programs:
  cat: { does: [{ read: all }, { prints: files, unless: [-n, -b, -A, -v, -E, -T] }] }
  head: { options: [-n --lines, -c --bytes], does: [{ read: all }] }
  tee: { flags: [-a --append], does: [{ write: all }, { prints: input }] }
  touch: { options: [-d --date, -r --reference, -t], does: [{ write: all }] }
  mkdir: { flags: [-p --parents], options: [-m --mode], does: [{ mkdir: all }] }
  rm:
    abbreviations: true
    flags: [-r -R --recursive, -f --force, -d --dir, -v --verbose, -i, -I, --interactive, --no-preserve-root, --one-file-system]
    does: [{ delete: all, recursive: -r }]
  cp:
    abbreviations: true
    flags: [-r -R --recursive, -a --archive, -f --force]
    options: [-t --target-directory, -S --suffix]
    does:
      - { copy: all-but-last, to: last, recursive: [-r, -a], unless: -t }
      - { copy: all, to: -t, recursive: [-r, -a], if: -t }
  mv:
    options: [-t --target-directory, -S --suffix]
    does:
      - { move: all-but-last, to: last, unless: -t }
      - { move: all, to: -t, if: -t }
  ln: { flags: [-s --symbolic], does: [{ link: all-but-last, to: last }] }
