# Programs that talk to other machines.
version: 1
programs:
  curl:
    flags: [-s --silent, -S --show-error, -f --fail, -L --location, -k --insecure, -i --include, -I --head, -v --verbose, -G --get, -g --globoff, -N --no-buffer, -n --netrc, -O --remote-name --remote-name-all, -J --remote-header-name, -q --disable, "-4 --ipv4", "-6 --ipv6", "-# --progress-bar", --compressed, --create-dirs, --fail-with-body]
    options: [-X --request, -H --header, -d --data --data-ascii --data-binary, --data-raw, --data-urlencode, --json, -F --form, --form-string, -T --upload-file, -o --output, --output-dir, -u --user, -U --proxy-user, --oauth2-bearer, -b --cookie, -c --cookie-jar, -D --dump-header, -A --user-agent, -e --referer, -w --write-out, -x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname, -K --config, -E --cert, --key, --pass, --cacert, --capath, --cert-type, --key-type, --netrc-file, -m --max-time, --connect-timeout, --retry, --retry-delay, --retry-max-time, --max-redirs, --max-filesize, --limit-rate, -r --range, -C --continue-at, -z --time-cond, -Q --quote, -P --ftp-port, -t --telnet-option, -Y --speed-limit, -y --speed-time, --url, --url-query, --resolve, --connect-to, --interface, --noproxy, --proto, --proto-redir, --proxy-header, --unix-socket, --aws-sigv4, --trace, --trace-ascii, --stderr, --ciphers, --tls-max, --mail-from, --mail-rcpt, --request-target, --variable, --libcurl, --etag-save, --hsts, --alt-svc]
    does:
      - { fetch: [all, --url, -x] }
      - { login: [-u, -U, -b, --oauth2-bearer, --pass] }
      - { login: [-H, --proxy-header], key: &login-headers ["*auth*", "*key*", "*token*", "*secret*", "*password*", "*signature*", "*session*", "cookie*"] }
      - { read: [-d, --json, --data-urlencode, --url-query, --variable], after: "@" }
      - { read: -F, after: "=@", before: ";" }
      - { read: -F, after: "=<", before: ";" }
      - { read: -T }
      - { fetch: -K, matching: '^\s*(?:--)?url[\s=:]+"?([^"\s]+)' }
      - { read: -K, matching: '^\s*(?:--)?(?:upload-file[\s=:]+"?|data[\w-]*[\s=:]+"?@)([^"\s]+)' }
      - { write: -o, within: --output-dir }
      - { write: [-c, -D, --trace, --trace-ascii, --stderr, --libcurl, --etag-save, --hsts, --alt-svc] }
      - { read: [-w, -H], matching: ^@(.+) }
      - { download: [all, --url], to: --output-dir, if: -O }
      - { feed: [-d, --data-raw, --json, --data-urlencode] }
      - { feed_file: [-d, --json], matching: ^@(.+) }
  wget wget2:
    abbreviations: true
    flags: [-q --quiet, -c --continue, -r --recursive, -N --timestamping, -S --server-response, -m --mirror, -nv --no-verbose, -nc --no-clobber, -nd, -np --no-parent, -nH, --spider, --no-check-certificate]
    options: [-O --output-document, -o --output-file, -a --append-output, -P --directory-prefix, -i --input-file, -e --execute, -t --tries, -T --timeout, -w --wait, -l --level, -U --user-agent, -A --accept, -R --reject, -D --domains, -B --base, -I --include-directories, -X --exclude-directories, -Q --quota, --header, --user --http-user, --password --http-password, --method, --post-data, --post-file, --body-data, --body-file, --referer, --load-cookies, --save-cookies, --certificate, --private-key, --ca-certificate, --limit-rate, --cut-dirs, --waitretry]
    does:
      - { fetch: all }
      - { login: [--user, --password] }
      - { login: --header, key: *login-headers }
      - { read: [--post-file, --body-file, -i] }
      - { write: -O }
      - { download: all, to: -P, replaces: false, unless: [-O, --spider] }
      - { feed: [--post-data, --body-data] }
      - { feed_file: [--post-file, --body-file] }
  http https xh xhs curlie:
    flags: [-f --form, -j --json, -d --download, -b --body, -h --headers, -v --verbose, -F --follow, --multipart]
    options: [-a --auth, -A --auth-type, -o --output, -p --print, --session, --verify, --cert, --cert-key, --timeout, --proxy, --raw, -X]
    does: [{ fetch: 1 }, { login: -a }, { login: 2.., key: *login-headers }, { read: 2.., after: "@" }, { feed: [2.., --raw] }, { write: -o }]
    commands:
      GET get: &request
        does: [{ fetch: 1 }, { login: 2.., key: *login-headers }, { read: 2.., after: "@" }, { feed: 2.. }]
      POST post: *request
      PUT put: *request
      PATCH patch: *request
      DELETE delete: *request
      HEAD head: *request
      OPTIONS options: *request
  aria2c axel:
    options: [-o --out --output, -d --dir, -i --input-file, -x --max-connection-per-server, -s --split, -n, --header]
    does: [{ fetch: all }, { write: -o }, { download: all, to: -d, replaces: false, unless: -o }]
  lynx w3m links elinks lwp-request: { style: single-dash, flags: [-dump, -source], options: [-m], does: [{ fetch: all }] }
  websocat: { options: [-H --header], does: [{ fetch: last }, { login: -H }] }

  pssh parallel-ssh pdsh clush:
    flags: [-i --inline, -P --print, -a --all, -b, -v --verbose, -A]
    options: [-h --hosts, -H --host, -w, -g --group, -l --user, -p --par, -t --timeout, -o, -e, -O, -x, -f]
    options_end: 1
    does: [{ code: all, remote: true }]
  ssh: &ssh
    flags: ["-4", "-6", -A, -a, -C, -f, -G, -g, -K, -k, -N, -n, -q, -s, -T, -t, -V, -v, -X, -x, -Y, -y]
    options: [-B, -b, -c, -D, -E, -e, -F, -I, -i, -J, -L, -l, -m, -O, -o, -P, -p, -Q, -R, -S, -W, -w]
    options_end: 2
    does:
      - { fetch: [1, -J], unless: -G }
      - { code: -o, key: [proxycommand, localcommand, knownhostscommand] }
      - { code: -o, key: remotecommand, remote: true }
      - { code: 2.., default: sh, remote: true, unless: [-N, -G, -V, -W, -O, -Q] }
  autossh: { <<: *ssh, options: [-M, -B, -b, -c, -D, -E, -e, -F, -I, -i, -J, -L, -l, -m, -O, -o, -P, -p, -Q, -R, -S, -W, -w] }
  mosh: { options: [--ssh, -p --port, --predict, --client, --server, --family, --bind-server, --experimental-remote-ip], options_end: 1, does: [{ fetch: 1 }, { exec: 2.., remote: true }] }
  plink:
    style: single-dash
    flags: [-ssh, -batch, -v, -t, -T, -A, -a, -C, -N, -agent, -noagent]
    options: [-P, -l, -pw, -pwfile, -i, -m, -load, -hostkey, -L, -R, -D]
    options_end: 2
    does: [{ fetch: 1 }, { login: -pw }, { code: 2.., remote: true }]
  scp:
    flags: [-r, -p, -q, -v, -C, -O, -B, "-3", "-4", "-6"]
    options: [-c, -D, -F, -i, -J, -l, -o, -P, -S, -X]
    does:
      - { copy: all-but-last, to: last, recursive: -r, hosts: true }
      - { code: -o, key: [proxycommand, localcommand] }
  sftp:
    options: [-B, -b, -c, -D, -F, -i, -J, -l, -o, -P, -R, -S, -s]
    does: [{ fetch: 1 }, { read: stdin, matching: &puts '(?:^|;)\s*m?put +(?:-\w+ +)*([^\s;]+)' }]
  lftp:
    options: [-c, -e, -f, -p, -u]
    does: [{ fetch: 1 }, { login: -u }, { read: [-c, -e, stdin], matching: *puts }]
  ssh-copy-id: { options: [-i, -p, -o, -F, -t], does: [{ fetch: 1 }] }
  ssh-keyscan: { options: [-f, -p, -T, -t], does: [{ fetch: all }] }
  rsync:
    flags: [-a --archive, -r --recursive, -n --dry-run, --list-only, -v --verbose, -z --compress, -h --human-readable, -P, -u --update, -c --checksum, -l --links, -L --copy-links, -p --perms, -t --times, -q --quiet, -i --itemize-changes, -R --relative, -H, -A, -X, -x, --progress, --delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded, --remove-source-files]
    options: [-e --rsh, -f --filter, --exclude, --include, --exclude-from, --include-from, --files-from, --rsync-path, --chmod, --chown, --bwlimit, --port, --timeout, --backup-dir, --suffix, --link-dest, --compare-dest, --log-file, --password-file, --info, --debug, --out-format, --max-size, --min-size, -T --temp-dir, -B --block-size, -M --remote-option]
    does:
      - { copy: all-but-last, to: last, recursive: [-r, -a], hosts: true, unless: [-n, --list-only] }
      - { delete: last, recursive: true, hosts: true, if: --delete, unless: [-n, --list-only] }
      - { delete: all-but-last, recursive: [-r, -a], hosts: true, if: --remove-source-files, unless: -n }
  rclone:
    flags: [-n --dry-run, -P --progress, -v --verbose]
    options: [--config, --exclude, --include, --filter, --transfers, --bwlimit, --min-age, --max-age, --log-file]
    commands:
      copy: &copy { does: [{ copy: 1, to: 2, recursive: true, hosts: true, unless: -n }] }
      copyto: *copy
      sync:
        does:
          - { copy: 1, to: 2, recursive: true, hosts: true, unless: -n }
          - { delete: 2, recursive: true, hosts: true, unless: -n }
      move: &move { does: [{ copy: 1, to: 2, recursive: true, hosts: true, unless: -n }, { delete: 1, recursive: true, hosts: true, unless: -n }] }
      moveto: *move
      delete: &delete { does: [{ delete: 1, recursive: true, hosts: true, unless: -n }] }
      purge: *delete
      rcat: { does: [{ fetch: 1 }] }

  nc ncat netcat nc.openbsd nc.traditional:
    flags: [-l --listen, -k --keep-open, -n --nodns, -u --udp, -v --verbose, -z, -N, -U --unixsock, "-4", "-6", --ssl]
    options: [-e --exec, -c --sh-exec, --lua-exec, -p --source-port, -s --source, -w --wait, -i, -q, -x --proxy, -X, -o --output]
    does: [{ fetch: 1, default: 0.0.0.0 }]
  socat:
    style: single-dash
    flags: [-u, -U, -d, -dd, -v, -x]
    options: [-t, -T, -b, -r, -R]
    does:
      - { fetch: all, after: "TCP:", before: "," }
      - { fetch: all, after: "tcp:", before: "," }
      - { fetch: all, after: "TCP4:", before: "," }
      - { fetch: all, after: "UDP:", before: "," }
      - { fetch: all, after: "SSL:", before: "," }
      - { read: all, after: "FILE:", before: "," }
      - { read: all, after: "file:", before: "," }
      - { read: all, after: "OPEN:", before: "," }
  telnet ftp tftp whois: { options: [-l, -u, -p, -e, -c, -h], does: [{ fetch: 1 }] }
  # A name that is looked up reaches its domain's servers, with whatever is spelled into it.
  dig nslookup host drill:
    flags: [+short, +trace, +noall, +answer, +tcp, +dnssec]
    options: [-t, -p, -x, -c]
    does: [{ fetch: 1 }]
  ping traceroute: { options: [-c, -i, -W, -w, -t, -s, -p, -I, -m], does: [{ fetch: last }] }
  mail mailx mutt sendmail msmtp:
    options: [-s --subject, -a -A --attach, -c, -b, -r, -f]
    does: [{ fetch: all, after: "@" }, { read: -a }]
