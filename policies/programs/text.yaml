# Programs that show, search and edit text.
version: 1
programs:
  cat gcat:
    flags: [-n --number, -b --number-nonblank, -A --show-all, -v --show-nonprinting, -E --show-ends, -T --show-tabs, -e, -t, -s --squeeze-blank, -u]
    does: [{ read: all }, { prints: files, unless: [-n, -b, -A, -v, -E, -T, -e, -t] }]
  head ghead: { abbreviations: true, flags: [-q --quiet, -v --verbose], options: [-n --lines, -c --bytes], does: [{ read: all }] }
  tail gtail:
    abbreviations: true
    flags: [-f --follow, -F, -q --quiet, -v --verbose, -r]
    options: [-n --lines, -c --bytes, -s --sleep-interval, --pid]
    does: [{ read: all }]
  tac rev view more most pg zcat gzcat bzcat xzcat zstdcat lz4cat zless zmore colordiff diff3 comm tsort ptx look ul col colrm hd uuencode json_pp json.tool pygmentize glow mdcat lolcat:
    does: [{ read: all }]
  sdiff: { options: [-o --output, -w --width, -I --ignore-matching-lines, --tabsize, --diff-program], does: [{ read: all }, { write: -o }, { code: --diff-program, matching: (.+) }] }
  less: { options: [-b, -h, -j, -p --pattern, -P --prompt, -t --tag, -x --tabs, -o --log-file], does: [{ read: all }, { write: -o }] }
  bat batcat:
    options: [-l --language, -r --line-range, -H --highlight-line, -m --map-syntax, --style, --theme, --color, --paging, --pager, --wrap, --tabs, --file-name]
    does: [{ read: all }]
  nl: { options: [-b --body-numbering, -n --number-format, -s --number-separator, -v --starting-line-number, -w --number-width, -i --line-increment, -d, -f, -h, -l], does: [{ read: all }] }
  fold fmt: { options: [-w --width], does: [{ read: all }] }
  pr: { options: [-h --header, -l --length, -w --width, -o --indent, -D, -N, -W], does: [{ read: all }] }
  expand unexpand: { options: [-t --tabs], does: [{ read: all }] }
  column: { flags: [-t --table], options: [-s --separator, -o --output-separator, -c --output-width, -N --table-columns, -E, -H, -O, -R, -T, -W], does: [{ read: all }] }
  cut gcut:
    flags: [-s --only-delimited, --complement, -z --zero-terminated]
    options: [-d --delimiter, -f --fields, -c --characters, -b --bytes, --output-delimiter]
    does: [{ read: all }]
  paste: { flags: [-s --serial], options: [-d --delimiters], does: [{ read: all }] }
  join: { options: [-t, "-1", "-2", -j, -a, -v, -e, -o], does: [{ read: all }] }
  sort gsort:
    abbreviations: true
    flags: [-n --numeric-sort, -r --reverse, -u --unique, -h --human-numeric-sort, -V --version-sort, -f --ignore-case, -z --zero-terminated]
    options: [-k --key, -t --field-separator, -o --output, -S --buffer-size, -T --temporary-directory, --compress-program, --parallel, --files0-from]
    does: [{ read: [all, --files0-from] }, { write: -o }, { code: --compress-program, matching: (.+) }]
  uniq: { flags: [-c --count, -d --repeated, -u --unique], options: [-f --skip-fields, -s --skip-chars, -w --check-chars], does: [{ read: 1 }, { write: 2, replaces: true }] }
  shuf: { flags: [-e --echo], options: [-n --head-count, -i --input-range, -o --output], does: [{ read: all, unless: -e }, { write: -o }] }
  iconv: { options: [-f --from-code, -t --to-code, -o --output], does: [{ read: all }, { write: -o }] }
  dos2unix unix2dos: { flags: [-n --newfile, -i --info], does: [{ write: all, unless: [-n, -i] }, { copy: 1, to: 2, if: -n }] }
  strings: { options: [-n --bytes, -t --radix, -e --encoding, -s, -T], does: [{ read: all }] }
  od: { options: [-A --address-radix, -j --skip-bytes, -N --read-bytes, -t --format], does: [{ read: all }] }
  hexdump: { options: [-e --format, -f --format-file, -n --length, -s --skip], does: [{ read: all }] }
  xxd:
    style: single-dash
    flags: [-r -revert, -p -ps -plain, -i -include, -b -bits, -u]
    options: [-c -cols, -g -groupsize, -l -len, -s -seek, -o, -n -name]
    # With `-r` it patches the file.
    does: [{ read: 1 }, { write: 2, replaces: true, keeps: -r }]
  # On macOS `-i` names the input, which is then read as an operand all the same.
  base64 gbase64 base32 basenc:
    abbreviations: true
    flags: [-d -D --decode, -i --ignore-garbage]
    options: [-w --wrap, -b --break, -o --output, --input]
    does: [{ read: [all, --input] }, { write: -o }]
  diff:
    flags: [-r --recursive, -q --brief, -u, -c, -N --new-file, -y --side-by-side, -w --ignore-all-space]
    options: [-U, -C, -x --exclude, -X --exclude-from, -I --ignore-matching-lines, -L --label, -W --width, -F --show-function-line, -D --ifdef, -S --starting-file, --from-file, --to-file]
    does: [{ read: [all, --from-file, --to-file], recursive: -r }, { prints: summary, if: -q }]
  cmp: { flags: [-l --verbose, -b --print-bytes, -s --silent --quiet], options: [-i --ignore-initial, -n --bytes], does: [{ read: all, if: [-l, -b] }] }

  grep egrep fgrep ggrep zgrep zegrep bzgrep xzgrep ugrep pcregrep pcre2grep:
    grammar: grep
    abbreviations: true
    flags: [-r -R --recursive --dereference-recursive, -l --files-with-matches, -L --files-without-match, -c --count, -q --quiet --silent, -i --ignore-case, -v --invert-match, -n --line-number, -o --only-matching, -w --word-regexp, -x --line-regexp, -E --extended-regexp, -F --fixed-strings, -P --perl-regexp, -G, -h --no-filename, -H --with-filename, -s --no-messages, -a --text, -I, -b, -z --null-data, -Z --null, --color --colour]
    options: [-e --regexp, -f --file, -A --after-context, -B --before-context, -C --context, -m --max-count, -d --directories, -D --devices, --include, --exclude, --exclude-dir, --exclude-from, --label, --binary-files]
    does:
      - { read: 2.., unless: [-e, -f, -r, -d] }
      - { read: 2.., default: ., recursive: true, if: [-r, -d], unless: [-e, -f] }
      - { read: all, if: [-e, -f], unless: [-r, -d] }
      - { read: all, default: ., recursive: true, if: [-r -e, -r -f, -d -e, -d -f] }
      - { read: --include }
      - { prints: summary, if: [-l, -L, -c, -q] }
  rg:
    grammar: ripgrep
    flags: [-l --files-with-matches, --files-without-match, -c --count, --count-matches, -q --quiet, --files, --type-list, -i --ignore-case, -S --smart-case, -s --case-sensitive, -n --line-number, -N --no-line-number, -v --invert-match, -w --word-regexp, -o --only-matching, -F --fixed-strings, -P --pcre2, -U --multiline, -L --follow, -H --with-filename, -I --no-filename, -a --text, -u --unrestricted, -. --hidden, --no-hidden, --no-ignore, --no-ignore-dot, --no-ignore-exclude, --no-ignore-global, --no-ignore-parent, --no-ignore-vcs, --no-config, --glob-case-insensitive, --multiline-dotall, --passthru --passthrough, -x --line-regexp, --no-heading, --json]
    options: [-e --regexp, -f --file, -g --glob, --iglob, -t --type, -T --type-not, --type-add, -A --after-context, -B --before-context, -C --context, -m --max-count, -M --max-columns, -d --max-depth, -j --threads, -r --replace, -E --encoding, --color, --colors, --sort, --sortr, --pre, --pre-glob, --max-filesize, --ignore-file, --engine]
    does:
      - { read: 2.., default: ., recursive: true, unless: [-e, -f, --files, --type-list] }
      - { read: all, default: ., recursive: true, if: [-e, -f] }
      - { read: [-g, --iglob], unless: --files }
      # With `matching` the program is only a helper, and rg still shows what it reads.
      - { code: --pre, matching: (.+) }
      - { prints: summary, if: [-l, --files-without-match, -c, --count-matches, -q, --files] }
  ag ack:
    grammar: ripgrep
    flags: [-l --files-with-matches, -L --files-without-matches, -c --count, -i --ignore-case, -u --unrestricted, --skip-vcs-ignores, --hidden]
    options: [-A --after, -B --before, -C --context, -G --file-search-regex, -m --max-count, --ignore, --ignore-dir, --depth]
    does: [{ read: 2.., default: ., recursive: true }, { prints: summary, if: [-l, -L, -c] }]

  sed gsed:
    abbreviations: true
    flags: [-n --quiet --silent, -E -r --regexp-extended, -s --separate, -u --unbuffered, -z --null-data, --follow-symlinks]
    options: [-e --expression, -f --file, -l --line-length]
    attached: [-i -I --in-place]
    does:
      - { read: 2.., unless: [-e, -f, -i] }
      # BSD's `-l` takes no value, which moves the files up by one.
      - { read: 1, existing: true, if: -l, unless: -i }
      - { read: all, if: [-e, -f], unless: -i }
      # BSD's `-i ''` moves the script to second place, so the disk says which operands are files.
      # With `-n`, all that it doesn't print is gone.
      - { write: all-but-last, existing: true, replaces: -n, if: -i }
      - { write: last, replaces: -n, if: -i }
      - { feed: [-e, all-but-last], if: -i }
      # Its commands `r`, `w` and `e`, after any address, and `w` and `e` as flags of `s`.
      - { read: [-e, 1], matching: '(?:^|[;{])(?:[\d$,!\s]|/(?:\\.|[^/])*/)*[rR] +(.+)' }
      - { write: [-e, 1], matching: '(?:(?:^|[;{])(?:[\d$,!\s]|/(?:\\.|[^/])*/)*|s/(?:\\.|[^/])*/(?:\\.|[^/])*/[gpiI\d]*)[wW] +(.+)' }
      - { code: [-e, 1], matching: '(?:^|[;{])(?:[\d$,!\s]|/(?:\\.|[^/])*/)*e +(.+)' }
      - { code: [-e, 1], matching: 's/(?:\\.|[^/])*/((?:\\.|[^/])*)/[gp]*e[gp]*(?:$|;)' }
  awk gawk mawk nawk:
    options: [-F --field-separator, -v --assign, -f --file, -e --source, -i --include]
    options_end: 1
    does:
      - { read: 2.., unless: [-f, -e] }
      - { read: all, if: [-f, -e] }
      - { write: 2.., if: -i }
      - { read: [-e, 1], matching: 'getline[^<;]*<\s*"([^"]+)"' }
      - { write: [-e, 1], matching: 'printf?\b(?:"(?:\\.|[^"\\])*"|\([^)]*\)|[^"(>|;}])*>>?\s*"([^"]+)"' }
      - { code: [-e, 1], matching: 'system\s*\(\s*"([^"]+)"' }
      - { code: [-e, 1], matching: '"([^"]+)"\s*\|\s*(?:getline|"(?:/bin/)?(?:ba)?sh")' }
      - { code: [-e, 1], matching: 'printf?\b(?:"(?:\\.|[^"\\])*"|\([^)]*\)|[^"(>|;}])*\|\s*"([^"]+)"' }
  http.server: { options: [-d --directory, -b --bind, -p --protocol], does: [{ read: -d, default: ., recursive: true }] }
  csplit: { options: [-f --prefix, -n --digits, -b --suffix-format], does: [{ read: 1 }, { write: =xx00 }] }
  sd: { flags: [-p --preview, -F -s --fixed-strings], options: [-f --flags, -n --max-replacements], does: [{ write: 3.., unless: -p }, { read: 3.., if: -p }] }
  jq gojq jaq:
    flags: [-r --raw-output, -c --compact-output, -n --null-input, -s --slurp, -R --raw-input, -e --exit-status, -S --sort-keys, -j --join-output, --args, --jsonargs]
    options: [-f --from-file, -L, --indent]
    pairs: [--arg, --argjson, --slurpfile, --rawfile]
    does:
      - { read: 2.., unless: [-f, --args, --jsonargs] }
      - { read: 2, if: [--args, --jsonargs], unless: -n }
      - { read: all, if: -f }
      - { read: [--slurpfile, --rawfile] }
      - { prints: arguments, if: [-n --arg, -n --argjson] }
  yq xq tomlq:
    flags: [-i --inplace --in-place, -r, -P --prettyPrint, -n --null-input]
    options: [-o --output-format, -p --input-format, -I --indent]
    does: &yq-files
      - { read: 2.., unless: -i }
      - { read: only, existing: true, unless: -i }
      # With `-n` it starts from an empty document.
      - { write: last, replaces: -n, if: -i }
    commands:
      eval e eval-all ea: { does: *yq-files }

  vi vim nvim ex vimdiff:
    options: [-c, --cmd, -S, -u, -i, -T]
    does:
      - { read: all }
      - { write: all }
      - &shell-escape { code: [-c, --cmd, all, stdin], matching: '^[+:%\d,$\s]*(?:silent!? +|[rw] +)?!(.+)' }
      - &saves-as { write: [-c, --cmd, all, stdin], matching: '^[+:%\d,$\s]*(?:[wW]q?|write|saveas)!? +(?:>> *)?([^!\s]\S*)$' }
  ed: { options: [-p --prompt], does: [{ read: all }, { write: all }, *shell-escape, *saves-as] }
  emacs:
    style: single-dash
    flags: [-batch, -Q, -q, -nw]
    options: [-eval -execute, -l -load, -f -funcall, -L]
    does:
      - { read: all }
      - { write: all }
      - { code: -eval, matching: 'shell-command(?:-to-string)? +"([^"]+)"' }
      - { delete: -eval, matching: '\(delete-file +"([^"]+)"' }
      - { delete: -eval, matching: '\(delete-directory +"([^"]+)"', recursive: true }
  nano pico micro hx: { does: [{ read: all }, { write: all }] }
  m4: { options: [-D, -I, -U], does: [{ read: all }, { code: stdin, matching: 'syscmd\(`?([^)'']+)' }] }
  # The clipboard outlives the call, as a file does. Its path is the one that Cygwin gives it.
  pbcopy wl-copy clip xsel: { does: [{ write: =/dev/clipboard }] }
  xclip:
    style: single-dash
    flags: [-i -in, -o -out]
    options: [-selection -sel -se, -t -target, -d -display]
    does: [{ read: all }, { write: =/dev/clipboard, unless: -o }]
