# Archivers and compressors. Extracting writes to the folder that is named, and to the files that
# it would overwrite there.
version: 1
programs:
  tar gtar bsdtar:
    style: tar
    abbreviations: true
    flags: [-c --create, -x --extract --get, -t --list, -r --append, -u --update, -z --gzip, -j --bzip2, -J --xz, -a --auto-compress, -v --verbose, -p --preserve-permissions, -P --absolute-names, -h --dereference, -k --keep-old-files, --skip-old-files, --overwrite, -m --touch, -O --to-stdout, --zstd, --remove-files, --checkpoint, --exclude-vcs]
    options: [-f --file, -C --directory, -T --files-from, -X --exclude-from, -I --use-compress-program, -F --info-script, -b --blocking-factor, -g --listed-incremental, -N --newer, -H --format, -K --starting-file, -L --tape-length, -V --label, --exclude, --strip-components, --transform, --owner, --group, --mode, --mtime, --sort, --to-command, --checkpoint-action, --rsh-command]
    does:
      - { read: all, within: -C, recursive: true, if: [-c, -r, -u] }
      - { write: -f, replaces: -c, if: [-c, -r, -u] }
      - { delete: all, within: -C, recursive: true, if: --remove-files }
      - { read: -f, if: -x }
      - { write: -C, default: ., if: -x, unless: -O }
      - { write: all, within: -C, if: -x, unless: -O }
      - { unpack: -f, to: -C, keeps: [-k, --skip-old-files], if: -x, unless: [-O, --to-command, --overwrite] }
      - { unpack: -f, default: "-", to: -C, replaces: --overwrite, if: -x --overwrite, unless: -O }
      - { code: --to-command }
      - { code: --checkpoint-action, key: exec }
      - { code: -F }
      - { code: -I, matching: (.+), if: [-c, -x, -t, -r, -u] }
  zip:
    flags: [-r -R --recurse-paths, -m --move, -q --quiet, -j --junk-paths, -e --encrypt, -u --update, -y --symlinks, -d --delete]
    options: [-x --exclude, -i --include, -P --password, -b --temp-path, -n --suffixes, -TT --unzip-command]
    does:
      - { read: 2.., recursive: -r, unless: [-d, -x] }
      # Every operand after `-x` is a pattern to leave out.
      - { read: 2, recursive: -r, if: -x }
      - { write: 1 }
      - { delete: 2.., recursive: -r, if: -m }
      - { code: -TT }
  cpio:
    flags: [-o --create, -i --extract, -p --pass-through, -d, -m, -t --list, -v]
    options: [-H --format, -O, -F --file, -I]
    does: [{ read: stdin, matching: '(.+)', if: -o }, { write: [-O, -F], if: -o }]
  unzip:
    flags: [-l, -t, -v, -Z, -p, -c, -o, -n, -q, -j]
    options: [-d, -P, -x]
    does:
      - { read: 1, unless: [-l, -t, -v, -Z] }
      - { write: -d, default: ., unless: [-l, -t, -v, -Z, -p, -c] }
      - { write: 2.., within: -d, unless: [-l, -t, -v, -Z, -p, -c, -j] }
      - { unpack: 1, to: -d, replaces: -o, keeps: -n, prompts: true, unless: [-l, -t, -v, -Z, -p, -c] }
  zipfile tarfile:
    flags: [-c --create, -e --extract, -l --list, -t --test, -v --verbose]
    options: [--filter, --metadata-encoding]
    does:
      - { read: 2.., recursive: true, if: -c }
      - { write: 1, replaces: true, if: -c }
      - { write: 2, default: ., if: -e }
      - { unpack: 1, to: 2, if: -e }
  7z 7za 7zr 7zz rar:
    flags: [-sdel, -so, -si, -y, -r, -aoa, -aos]
    attached: [-o, -p, -t, -x, -m]
    commands:
      a u: { does: [{ read: 2.., recursive: true }, { write: 1, unless: -so }, { delete: 2.., recursive: true, if: -sdel }] }
      x e: { does: [{ read: 1 }, { write: -o, default: ., unless: -so }, { unpack: 1, to: -o, replaces: [-y, -aoa], keeps: -aos, prompts: true, unless: -so }] }
  gzip gunzip pigz bzip2 bunzip2 xz unxz lzma compress uncompress:
    flags: [-c --stdout --to-stdout, -d --decompress, -k --keep, -f --force, -r --recursive, -l --list, -t --test]
    options: [-S --suffix, -T --threads]
    does:
      - { read: all, recursive: -r, unless: [-l, -t] }
      - { write: all, recursive: -r, unless: [-c, -l, -t] }
  zstd unzstd lz4 brotli:
    flags: [-c --stdout, -d --decompress, -r, --rm]
    options: [-o --output, -D]
    does: [{ read: all, recursive: -r }, { write: -o }, { write: all, unless: [-c, -o] }]
