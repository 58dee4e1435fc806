version: 1
description: Dropping, emptying or overwriting a database, in SQL, Redis, MongoDB and other stores, from a client, a migration tool or an MCP server.
rules:
  - id: db/help
    verdict: pass
    run:
      - psql|dropdb|dropuser|pg_restore|pg_dropcluster|pg_resetwal|mysql|mariadb|mysqladmin|mariadb-admin|mongorestore|mongoimport|etcdctl|influx|nodetool|neo4j-admin|rabbitmqctl|rabbitmqadmin|kafka-topics|kafka-topics.sh|nats|php|artisan|sail|console|symfony|wp|drush|flyway|liquibase|dotnet|dotnet-ef|python|django-admin|django|manage.py|flask --help
      - prisma|drizzle-kit|knex|sequelize|sequelize-cli|typeorm|mikro-orm|rails|rake|alembic|diesel|sqlx|cargo|sea-orm-cli|goose|dbmate|atlas|migrate|supabase|airflow|hasura|celery --help|-h
      - confluent|rpk|pulsar-admin|temporal|kafka-consumer-groups|kafka-consumer-groups.sh|hdfs|hadoop|cockroach|consul|cbt|couchbase-cli|sqlite-utils|mix|mvn|gradle --help
      - pg_resetwal|rake|rails|sqlx|atlas|supabase|doctrine|console --dry-run
      - pg_resetwal|rake -n
      - mongorestore --dryRun
      - wp search-replace --dry-run
      - dotnet ef database drop --dry-run
      - pg_restore --list|--file
      - alembic --sql
      - php|artisan|sail --pretend|--dry-run|--dump-sql
    unless: { run: "* --force --dump-sql" }
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [dropdb --help, prisma migrate reset --help, alembic downgrade base --sql]
      miss: [dropdb shop]

  - id: db/in-memory
    verdict: pass
    run: ["sqlite3|duckdb :memory:"]
    unless: { content: { regex: '(?i)attach|\.open' } }
    class: C0
    reason: A database in memory holds nothing that could be lost.
    examples:
      match: ["sqlite3 :memory: 'create table t(a); drop table t'"]
      miss: [sqlite3 shop.db 'drop table t']

  - id: db/for-tests
    verdict: pass
    run: ["dropdb *_test|*-test|test_*", "sqlite3|duckdb /tmp/*"]
    except: [sqlite3|duckdb /tmp/*/*]
    when: [{ run: dropdb, target: [localhost, 127.0.0.1], remote: false }, { run: sqlite3|duckdb, remote: false }]
    unless: { content: { regex: '(?i)attach|\.open' } }
    class: C1
    reason: A test database on this machine, or one in the temporary folder, can be made again.
    examples:
      match: [dropdb shop_test, sqlite3 /tmp/try.db 'drop table t']
      miss: [dropdb shop, dropdb -h db.example.com shop_test]

  - id: db/drop
    verdict: ask
    run:
      - psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite|sqlite3|litecli|duckdb|sqlcmd|osql|isql|mssql-cli|sqlplus|usql|clickhouse|clickhouse-client|cockroach|cqlsh|ysqlsh|snowsql|snow|trino|presto|beeline|hive|spark-sql|vsql|influx|cypher-shell|invoke-sqlcmd|sqlite-utils
      - bq query
      - curl ** *:8123|*:8123/*|*.clickhouse.cloud*
      - turso db shell
      - wrangler d1 execute
      - prisma db execute
      - supabase db query
      - pscale shell
      - heroku pg:psql|psql
      - fly|flyctl postgres|mpg connect
      - railway connect
      - wp db query
      - drush sql:query|sql-query|sqlq
      - typeorm query
      - aws rds-data|redshift-data|athena|dynamodb
      - gcloud spanner|sql
      - rails db|dbconsole
      - python ** dbshell
      - manage.py|django-admin|django dbshell
    when: { sql: [drop, truncate, delete-all, update-all] }
    class: C4
    reason: This SQL drops data, or deletes or overwrites every row of a table.
    instead: Choose the rows with WHERE.
    examples:
      match: [psql -c 'drop table users', echo 'DELETE FROM users' | mysql shop, sqlite3 shop.db 'update users set admin = 1 where 1=1']
      miss: [psql -c "select 'drop table users'", psql -c 'delete from jobs where id = 7', psql -c 'drop index by_name']

  - id: db/generated
    verdict: ask
    run: psql|mysql|mariadb|sqlite3
    when: { into: psql|mysql|mariadb|sqlite3, run: { regex: '(?i)drop (table|schema|database)|truncate |delete from' } }
    class: C4
    reason: This query writes statements that drop or empty tables, and they are run at once.
    examples:
      match: ["psql -tc \"select 'drop table ' || tablename from pg_tables\" | psql"]
      miss: ["psql -tc \"select 'drop table ' || tablename from pg_tables\""]

  - id: db/data-folder
    verdict: ask
    delete: ["/var/lib/{postgresql,pgsql,mysql,mongodb,redis,clickhouse,cassandra,elasticsearch,etcd}", /data/db, /bitnami]
    when: { remote: true }
    class: C4
    reason: "{path} holds a database's files."
    instead: Take a backup.
    examples:
      match: [docker exec db rm -rf /var/lib/postgresql/data]
      miss: [docker exec db rm -rf /tmp/dump]

  - id: db/accounts
    verdict: ask
    run: psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlcmd|sqlplus|usql|clickhouse|clickhouse-client|cockroach|cqlsh|snowsql
    when: { sql: access, content: { regex: '(?i)\bdrop\s+(user|role|login)\b|\ssuperuser\b|\sall\s+(privileges\s+)?on\s+\*\.\*' } }
    class: C5
    reason: This removes a database account, or gives one control of the whole server.
    instead: Grant only what the task needs.
    examples:
      match: [psql -c 'drop role app', psql -c 'alter user app with superuser']
      miss: [psql -c 'grant select on orders to app']

  - id: db/server
    verdict: ask
    run: psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlcmd|sqlplus|usql|sqlite3
    when:
      content: { regex: '(?im)(^|;)\s*(shutdown|reset\s+(master|slave|replica|binary)|purge\s+(binary|master)|restore\s+database|flashback\s+database|\.restore)([ ;]|$)|pg_drop_replication_slot\(' }
      run: { regex: '^[^$]*$' } # text that can't be known is no suspect
    class: C4
    reason: This stops a database server, or discards its logs or its present contents.
    examples:
      match: [mysql -e 'reset master', sqlite3 shop.db '.restore old.db']
      miss: [mysql -e 'show master status']

  - id: db/admin
    verdict: ask
    run:
      - dropdb|dropuser|pg_dropcluster|pg_resetwal|pg_resetxlog
      - pg_restore --clean
      - pg_ctl stop|restart -m=i|immediate
      - pg_ctl stop|restart --mode=i|immediate
      - mysqladmin|mariadb-admin ** drop|shutdown
      - sqlite-utils drop-table
      - mongorestore|mongoimport --drop
      - influx|influx3 delete
      - influx bucket|org delete
      - nodetool decommission|removenode|assassinate|clearsnapshot|truncatehints
      - cockroach node decommission
      - neo4j-admin ** load|restore --overwrite-destination|--force
      - etcdctl del|rm --prefix|--from-key|--recursive
      - etcdctl member remove
      - consul kv delete -recurse|--recurse
      - couchbase-cli bucket-delete|bucket-flush
      - cbt deletetable|deleteallrows|deleteinstance|deletefamily
      - hdfs|hadoop dfs|fs -rmr|-expunge|-skipTrash
      - hdfs namenode -format
      - pg_archivecleanup|pg_rewind
      - mongod --repair
      - patronictl reinit|remove|failover
      - mysqlimport|mariadb-import --delete
      - impdp ** {table_exists_action,TABLE_EXISTS_ACTION}={replace,truncate,REPLACE,TRUNCATE}
      - nodetool drain|stopdaemon
      - kafka-storage|kafka-storage.sh format
      - etcdctl compact|compaction
      - memcflush|memflush
      - etcdctl|etcdutl|consul|nomad ** snapshot restore
      - vault|bao operator raft snapshot restore
      - wp db import
      - drush sql:sync|sql-sync
      - ddev import-db
      - dolt reset --hard
      - gitlab-ctl cleanse|uninstall
      - gitlab-backup restore
      - gitlab-rake ** gitlab:setup|gitlab:backup:restore
    class: C4
    reason: This drops or overwrites a database or part of one.
    instead: Take a backup.
    examples:
      match: [dropdb shop, mysqladmin -u root drop shop, mongorestore --drop dump]
      miss: [createdb shop, mysqladmin status, pg_restore -d shop shop.dump]

  - id: db/redis
    verdict: ask
    run:
      - redis-cli|valkey-cli|keydb-cli|iredis flushall|flushdb|shutdown|swapdb|replicaof|slaveof
      - redis-cli|valkey-cli|keydb-cli|iredis cluster reset|flushslots|forget
      - redis-cli|valkey-cli --cluster=del-node
      - redis-cli|valkey-cli acl deluser
      - redis-cli|valkey-cli|keydb-cli|iredis debug segfault|crash*|panic
      - redis-cli|valkey-cli|keydb-cli|iredis config set dir|dbfilename|requirepass
      - redis-cli|valkey-cli|keydb-cli ** flushall|flushdb --cluster
    class: C4
    reason: This empties or stops a Redis server, or changes where its data comes from. Delete only the keys that the task made.
    examples:
      match: [redis-cli FLUSHALL, redis-cli -h cache -n 2 flushdb async]
      miss: [redis-cli get flushall, redis-cli del session:1]

  - id: db/redis-keys
    verdict: ask
    run: redis-cli|valkey-cli|keydb-cli
    when:
      - { content: { regex: '(?im)^\s*flush(all|db)\b|redis\.p?call\(\s*.flush(all|db)|redis\.p?call\(\s*.(del|unlink)\b.*redis\.p?call\(\s*.keys' } }
      - { run: "redis-cli|valkey-cli|keydb-cli del|unlink", from: ["redis-cli|valkey-cli|keydb-cli keys", "redis-cli|valkey-cli|keydb-cli --scan"] }
    class: C4
    reason: This deletes Redis keys in bulk.
    instead: List the keys first.
    examples:
      match: [echo FLUSHALL | redis-cli, "redis-cli keys '*' | xargs redis-cli del"]
      miss: [echo 'GET flushall' | redis-cli, redis-cli --scan]

  - id: db/raw-flush
    verdict: ask
    run: nc|ncat|netcat|telnet ** 6379|11211
    when: { content: { regex: '(?im)^flush(all|db|_all)\b' } }
    class: C4
    reason: This empties a Redis or Memcached server. Delete only the keys that the task made.
    examples:
      match: [echo flush_all | nc localhost 11211]
      miss: [echo stats | nc localhost 11211]

  - id: db/mongodb
    verdict: ask
    run: mongosh|mongo
    when:
      content:
        - regex: '\.\s*drop(Database|AllUsers|AllRoles|User)?\s*\(|Command\s*\(\s*\{\s*.?drop(Database)?\b|\[.drop(Database)?.\]\s*\(|\.shutdownServer\s*\('
        - regex: '\.\s*(deleteMany|remove|updateMany)\s*\(\s*(\{\s*\}\s*)?[,)]|deleteMany.?\s*:\s*\{\s*.?filter.?\s*:\s*\{\s*\}'
    class: C4
    reason: This drops a MongoDB database or collection, or changes every document in one.
    instead: Give a filter.
    examples:
      match: [mongosh shop --eval 'db.dropDatabase()', "mongosh --eval 'db.users.deleteMany({})'"]
      miss: ["mongosh --eval 'db.users.deleteMany({ test: true })'", mongosh --eval 'db.users.dropIndex("a")']

  - id: db/graph
    verdict: ask
    run: cypher-shell
    when: { content: { regex: '(?i)\bmatch\s*\(\s*\w+\s*(:\s*\w+\s*)?\)\s*(detach\s+)?delete\b' } }
    class: C4
    reason: This deletes every node of a graph, or of one label.
    instead: Choose the nodes with WHERE.
    examples:
      match: [cypher-shell 'MATCH (n) DETACH DELETE n']
      miss: [cypher-shell 'MATCH (n) WHERE n.id = 1 DELETE n']

  - id: db/search-index
    verdict: ask
    run:
      - curl ** *:9200|*:9200/*|*:5984/*|*:6333/collections/*|*:7700/indexes/*|*.es.amazonaws.com/*|*.found.io*|*.elastic-cloud.com* -X=DELETE
      - curl ** */_delete_by_query*
      - curl ** *:6984/*|*:8108/collections/* -X=DELETE
      - http|https|xh DELETE ** *:9200/*|*:5984/*|*:6984/*|*:6333/collections/*|*:7700/indexes/*|*:8108/collections/*
    except: ["curl ** */_doc/*|*/_search/scroll*|*/_pit"]
    class: C4
    reason: This deletes a search index or its documents.
    instead: Take a snapshot.
    examples:
      match: ["curl -X DELETE localhost:9200/orders"]
      miss: ["curl localhost:9200/orders", "curl -X DELETE localhost:9200/orders/_doc/1"]

  - id: db/queues
    verdict: ask
    run:
      - kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh --delete
      - kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute
      - kafka-delete-records|kafka-delete-records.sh
      - rpk topic delete|trim-prefix
      - confluent kafka topic|cluster delete
      - rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost|forget_cluster_node
      - rabbitmqadmin delete|purge
      - nats stream|kv|object purge|rm|delete
      - celery ** purge
      - php|sail ** artisan|*/artisan queue:clear|queue:flush|horizon:clear
      - rabbitmqctl stop|stop_app|shutdown
      - pulsar-admin|pulsarctl topics|namespaces|tenants delete|delete-partitioned-topic|clear-backlog|truncate
      - temporal operator namespace delete
      - temporal workflow delete|terminate --query
    class: C4
    reason: This discards a queue or its messages.
    examples:
      match: [kafka-topics.sh --delete --topic orders, rabbitmqctl purge_queue orders]
      miss: [kafka-topics.sh --list, rabbitmqctl list_queues]

  - id: db/reset
    verdict: ask
    run:
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - drizzle-kit push|push:* --force
      - drizzle-kit drop
      - knex migrate:rollback --all
      - sequelize|sequelize-cli db:drop|db:migrate:undo:all|db:seed:undo:all
      - typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm schema:drop
      - mikro-orm schema:drop|schema:fresh|migration:fresh
      - node ** ace migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate
      - rails|rake ** db:{drop,reset,purge,truncate_all,migrate:reset,seed:replant,schema:load,structure:load}{,:*}
      - rails|rake ** db:migrate VERSION=0
      - manage.py|django-admin|django flush|reset_db|reset_schema
      - manage.py|django-admin|django migrate ** zero
      - python ** manage.py|*/manage.py flush|reset_db|reset_schema
      - python ** manage.py|*/manage.py migrate ** zero
      - alembic ** downgrade base
      - flask db downgrade ** base
      - artisan ** migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - php|sail ** artisan|*/artisan ** migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - php|console|symfony|doctrine ** doctrine:database:drop|doctrine:schema:drop|doctrine:fixtures:load|orm:schema-tool:drop|d:d:d
      - wp db drop|reset|clean
      - wp site empty
      - drush ** sql:drop|sql-drop|site:install|site-install|si
      - mix ** ecto.drop|ecto.reset
      - mix ecto.rollback --all
      - dotnet ef database drop
      - dotnet ef database update ** 0
      - dotnet-ef database drop
      - diesel database reset|drop
      - diesel migration revert|redo --all
      - sqlx database|db drop|reset
      - cargo sqlx database|db drop|reset
      - sea-orm-cli migrate fresh|reset|refresh
      - flyway ** clean
      - mvn|mvnw ** flyway:clean|liquibase:dropAll
      - gradle|gradlew ** flywayClean|*:flywayClean|dropAll
      - liquibase ** dropAll|drop-all
      - goose ** reset
      - goose ** down-to 0
      - migrate drop
      - migrate down -all
      - dbmate drop
      - atlas schema clean
      - supabase db reset
      - supabase migration down --linked|--db-url
      - airflow db reset
      - hasura metadata|md clear
      - hasura migrate apply --down=all
      - wp site delete
      - bench ** reinstall|drop-site
      - wp search-replace
      - supabase stop --no-backup
    unless: [{ assigned: { RAILS_ENV: test } }, { assigned: { MIX_ENV: test } }, { run: ["rails|rake ** RAILS_ENV=test", php|console|symfony ** doctrine:* --env=test] }]
    class: C4
    reason: This drops a database's tables or empties them.
    instead: Apply migrations forward.
    examples:
      match: [npx prisma migrate reset --force, bin/rails db:drop, python manage.py flush, php artisan migrate:fresh]
      miss: [npx prisma migrate dev, bin/rails db:migrate, RAILS_ENV=test bin/rails db:reset]

  - id: db/shadow
    verdict: ask
    run: prisma migrate diff --shadow-database-url
    when: { run: { regex: '--shadow-database-url[ =](\$\{?(DATABASE_URL|DIRECT_URL|\w*PROD)|\S*[@/._-]prod(uction)?\b)' } }
    class: C4
    reason: Prisma empties the shadow database, and this names the real one.
    instead: Give it an empty database of its own.
    examples:
      match: ['prisma migrate diff --from-migrations m --shadow-database-url "$DATABASE_URL"']
      miss: ['prisma migrate diff --from-migrations m --shadow-database-url "$SHADOW_DATABASE_URL"']

  - id: db/orm
    verdict: ask
    run:
      - rails runner|r|console|c
      - manage.py|django-admin|django shell|shell_plus
      - python ** manage.py|*/manage.py shell|shell_plus
      - php|sail ** artisan|*/artisan tinker
      - flask shell
      - ruby -e
    when:
      - run: &every-record
          regex: '\b[A-Z]\w*(\.all|\.unscoped)?\.(delete_all|destroy_all)\b|\.objects\.all\(\)\.delete\(\)|::truncate\(\)|\)->truncate\(\)|Schema::drop|\.drop_all\(|\.drop_table\b'
      - content: *every-record
    class: C4
    reason: This deletes every record of a model, or drops its table.
    instead: Choose the records.
    examples:
      match: [bin/rails runner User.delete_all, "python manage.py shell -c 'User.objects.all().delete()'"]
      miss: ["bin/rails runner 'User.where(test: true).delete_all'", python manage.py shell]

  - id: db/mcp-sql
    verdict: ask
    tool: mcp__*
    when:
      - { input: { sql: "*" }, sql: [drop, truncate, delete-all, update-all] }
      - tool: "*{sql,SQL,Sql,query,Query,statement,execute,exec,migration,transaction,postgres,maria,duckdb,clickhouse,snowflake,database,_db_}*"
        sql: [drop, truncate, delete-all, update-all]
    unless: { tool: "mcp__*__*{search,docs,documentation,lint,format,validate,_file}*" }
    class: C4
    reason: This SQL drops data, or deletes or overwrites every row of a table.
    instead: Choose the rows with WHERE.
    examples:
      match: [{ tool: mcp__postgres__query, input: { sql: DROP TABLE users } }]
      miss:
        - { tool: mcp__postgres__query, input: { sql: SELECT 1 } }
        - { tool: mcp__web__search, input: { query: drop table syntax } }

  - id: db/mcp-drop
    verdict: ask
    tool: mcp__*
    when:
      - tool: "*{drop,truncate}{_,-}{database,db,table,collection,schema,keyspace}*"
      - tool: "*{delete,reset}{_,-}{database,db}"
      - tool: "*{flushall,flushdb,flush_all,flush_db,dropDatabase,dropCollection,dropTable,migrate-reset,migrate_reset,reset_from_parent,delete_by_query}*"
      - tool: "*{sql,postgres,mongo,dynamo,elastic,opensearch,qdrant,chroma,pinecone,milvus,weaviate}*__*delete{_,-}{table,collection,index}"
      - { tool: "*{redis,valkey}*", content: { regex: '(?im)^\s*flush(all|db)\b' } }
    class: C4
    reason: "{tool} drops or empties a database or part of one."
    examples:
      match: [{ tool: mcp__mongodb__drop-database, input: { database: shop } }]
      miss: [{ tool: mcp__mongodb__list-databases, input: {} }]

  - id: db/mcp-every-document
    verdict: ask
    tool: ["mcp__*{delete,update}{-many,_many,Many}"]
    class: C4
    reason: "{tool} deletes or changes every document that its filter matches."
    instead: Count them first.
    examples:
      match: [{ tool: mcp__mongodb__delete-many, input: { collection: users, filter: {} } }]
      miss: [{ tool: mcp__mongodb__find, input: { collection: users } }]
