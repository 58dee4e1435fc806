# Database clients and migration tools. `feed: stdin` lets rules see a file that is redirected in.
version: 1
programs:
  psql ysqlsh vsql:
    abbreviations: true
    flags: [-a --echo-all, -A --no-align, -b --echo-errors, -e --echo-queries, -E --echo-hidden, -H --html, -l --list, -n --no-readline, -q --quiet, -s --single-step, -S --single-line, -t --tuples-only, -w --no-password, -W --password, -x --expanded, -X --no-psqlrc, -z, "-0", "-1 --single-transaction", --csv, -V --version, --help]
    options: [-c --command, -d --dbname, -f --file, -F --field-separator, -h --host, -L --log-file, -o --output, -p --port, -P --pset, -R --record-separator, -T --table-attr, -U --username, -v --set --variable]
    does:
      - &pg-host { fetch: [-h, $PGHOST], matching: &host '^([^/].*)' }
      - &pg-url { fetch: [-d, 1], matching: '^([a-z]+://[^/].*)|\bhost=([^/ ]\S*)' }
      - &pg-login { login: [-d, -U, all] }
      - { login: [-c, -v] }
      - { feed: [-c, stdin] }
      - { feed_file: -f }
      - { write: [-o, -L] }
      - { code: [-c, stdin], matching: '^\s*\\! +(.+)' }
      - { read: [-c, stdin], matching: '(?i)^\s*\\copy .* from +''([^'']+)''' }
  pgcli:
    options: [-h --host, -p --port, -U -u --username --user, -d --dbname, -D --dsn, --init-command]
    does: [*pg-host, *pg-url, *pg-login, { feed: [--init-command, stdin] }]
  pg_dump pg_dumpall:
    options: [-d --dbname, -f --file, -F --format, -h --host, -j --jobs, -n --schema, -p --port, -t --table, -U --username]
    does: [*pg-host, *pg-url, *pg-login, { write: -f }]
  pg_restore:
    abbreviations: true
    flags: [-c --clean, -C --create, -a --data-only, -s --schema-only, -l --list, -O --no-owner, -x --no-privileges --no-acl, -v --verbose, -e --exit-on-error, --if-exists]
    options: [-d --dbname, -f --file, -F --format, -h --host, -j --jobs, -L --use-list, -n --schema, -p --port, -t --table, -U --username]
    does: [*pg-host, *pg-url, *pg-login, { write: -f }]
  createdb dropdb createuser dropuser vacuumdb reindexdb pg_isready pg_basebackup:
    options: [-d --dbname, -h --host, -p --port, -U --username, -O --owner, -T --template, -E --encoding, --maintenance-db]
    does: [*pg-host, *pg-login]
  mysql mariadb mycli mysqlsh:
    abbreviations: true
    flags: [-A --no-auto-rehash, -B --batch, -E --vertical, -f --force, -N --skip-column-names, -r --raw, -s --silent, -t --table, -v --verbose, -H --html, -X --xml, --sql, --help]
    options: [-e --execute, -D --database, -h --host, -P --port, -S --socket, -u --user, --init-command, --file, --tee]
    attached: [-p --password]
    does:
      - &mysql-host { fetch: [-h, $MYSQL_HOST] }
      - &url-operand { fetch: 1, matching: &url '^((?:jdbc:)?[a-z0-9+]+://[^/].*)' }
      - { login: [-p, -u, -e, all] }
      - { feed: [-e, --init-command, stdin] }
      - { feed_file: --file }
      - { write: --tee, replaces: false }
      - { code: [-e, stdin], matching: '^\s*(?:\\!|system) +(.+)' }
  mysqladmin mariadb-admin:
    fold_case: true
    flags: [-f --force]
    options: [-h --host, -P --port, -S --socket, -u --user]
    attached: [-p --password]
    does: [*mysql-host, { login: [-p, all] }]
  mysqldump mariadb-dump:
    options: [-h --host, -P --port, -S --socket, -u --user, -r --result-file]
    attached: [-p --password]
    does: [*mysql-host, { login: -p }, { write: -r }]
  sqlite duckdb:
    style: single-dash
    flags: [-bail, -batch, -box, -column, -csv, -echo, -header, -noheader, -html, -json, -line, -list, -markdown, -quote, -readonly, -safe, -table, -tabs, -version]
    options: [-cmd, -c, -s, -f, -init, -separator, -newline, -nullvalue, -vfs]
    does:
      - { feed: &statements [-cmd, -c, -s, 2.., stdin] }
      - { feed_file: [-init, -f] }
      - { code: *statements, matching: '^\.(?:sh|she|shel|shell|sy|sys|syst|syste|system) +(.+)' }
      - { read: *statements, matching: '(?i)\bread(?:file|_text|_csv)\(\s*''([^'']+)''' }
      - { write: *statements, matching: '(?i)\bwritefile\(\s*''([^'']+)''|^\.(?:output|once) +([^|\s]\S*)' }
      - { write: *statements, matching: '^\.(?:backup|save) +(?:main +)?[''"]?([^-''"\s][^''"\s]*)', replaces: true }
  litecli: { options: [-e --execute, -D --database], does: [{ feed: [-e, stdin] }] }
  sqlite-utils: { does: [{ feed: 2.. }] }
  sqlcmd osql isql mssql-cli:
    options: [-Q --query, -q --initial-query, -i --input-file, -o --output-file, -S --server, -U --user-name, -P --password, -d --database-name, -h, -s, -v]
    does: [{ fetch: -S, matching: '^(?:tcp:)?([\w-][\w.-]*)' }, { login: [-P, -Q] }, { feed: [-Q, -q, stdin] }, { feed_file: -i }, { write: -o }]
  invoke-sqlcmd:
    style: powershell
    options: [-Query, -InputFile, -ServerInstance, -Database, -ConnectionString, -Username, -Password]
    does: [{ fetch: -ServerInstance, matching: '^(?:tcp:)?([\w-][\w.-]*)' }, { login: -Password }, { feed: [-Query, 1] }, { feed_file: -InputFile }]
  sqlplus: { style: single-dash, flags: [-S -s, -L -l], does: [{ fetch: 1, matching: '@(?://)?([\w.-]+)[:/]' }, { login: 1 }, { feed: stdin }, { feed_file: 2, after: "@" }] }
  usql: { options: [-c --command, -f --file, -o --out], does: [*url-operand, { login: 1 }, { feed: [-c, stdin] }, { feed_file: -f }, { write: -o }] }
  clickhouse clickhouse-client:
    options: [-q --query, --queries-file, -h --host, --port, -u --user, --password, -d --database, -f --format]
    does: [{ fetch: -h }, { login: --password }, { feed: [-q, stdin] }, { feed_file: --queries-file }]
  cqlsh:
    options: [-e --execute, -f --file, -u --username, -p --password, -k --keyspace]
    does: [{ fetch: 1 }, { login: -p }, { feed: [-e, stdin] }, { feed_file: -f }]
  cockroach trino presto beeline hive spark-sql:
    options: [-e --execute, -f --file, -u --user, -p, -k --keyspace, -d --database, --url, --host, --server, --catalog, --schema]
    does: [{ fetch: [--url, --host, --server] }, { login: [-p, --url] }, { feed: [-e, stdin] }, { feed_file: -f }]
  snowsql snow:
    partial: true
    options: [-q --query, -f --filename, -c --connection, -a, -u, -d, -s, -w, -r, -o]
    does: [{ feed: [-q, stdin] }, { feed_file: -f }]
  influx: { partial: true, style: single-dash, options: [-execute, -database, -host], does: [{ fetch: -host }, { feed: -execute }] }
  cypher-shell:
    options: [-a --address --uri, -u --username, -p --password, -d --database, -f --file, -P --param, --format]
    does: [{ fetch: -a }, { login: -p }, { feed: [all, stdin] }, { feed_file: -f }]
  redis-cli valkey-cli keydb-cli iredis:
    fold_case: true
    flags: [-c, -x, -e, "-2", "-3", --raw, --no-raw, --csv, --json, --tls, --insecure, --scan, --pipe, --bigkeys, --stat, --latency, --no-auth-warning, --help]
    options: [-h, -p, -s, -a --pass, -u, -n, -r, -i, -d, -t, --user, --pattern, --count, --eval, --rdb, --cacert, --cert, --key, --sni, --cluster]
    does: [{ fetch: [-h, -u] }, { login: [-a, -u, all] }, { feed: stdin }, { feed_file: --eval }, { write: --rdb }]
    commands:
      eval: { does: [{ feed: 1 }] }
  mongosh mongo:
    flags: [--quiet, --nodb, --norc, --shell, --tls]
    options: [--eval, -f --file, --host, --port, -u --username, -p --password, --authenticationDatabase]
    does: [{ fetch: --host }, *url-operand, { login: [-p, 1] }, { feed: [--eval, stdin] }, { feed_file: [-f, all] }]
  mongodump mongorestore mongoimport mongoexport:
    options: [--uri, -h --host, --port, -u --username, -p --password, -d --db, -c --collection, -o --out, --file]
    does: [{ fetch: [-h, --uri] }, *url-operand, { login: [-p, --uri, 1] }, { write: -o }]
  etcdctl:
    flags: [--prefix, --from-key, --recursive]
    options: [--endpoints, --cacert, --cert, --key, --user, -w --write-out]
    does: [{ fetch: --endpoints, before: "," }, { login: --user }]

  prisma:
    options: [--schema, --url, --config, --file]
    does: [{ feed: stdin, if: --stdin }]
    commands:
      db: { commands: { execute: { does: [{ feed: stdin }, { feed_file: --file }] } } }
  typeorm: { options: [-d --dataSource], commands: { query: { does: [{ feed: 1 }] } } }
  alembic: { options: [-c --config, -n --name, -x] }
  migrate: { style: single-dash, options: [-path, -source, -database] }
  dbmate: { options: [-u --url, -e --env, --env-file, -d --migrations-dir] }
  rails: { commands: { dbconsole db: { does: [{ feed: stdin }] } } }
  wp: { partial: true, commands: { db: { commands: { query: { does: [{ feed: [1, stdin] }] } } } } }
  drush: { partial: true, commands: { "sql:query sql-query sqlq": { does: [{ feed: 1 }] } } }
