version: 1
description: Any change to a cluster, account, environment or database that is named as production.
rules:
  - id: production/help
    verdict: pass
    run:
      - kubectl|k|oc|kubecolor|helm|helmfile|flux|gcloud|gsutil|az|docker|docker-compose|heroku|fly|flyctl|terraform|tofu|pulumi|prisma|drizzle-kit|knex|alembic|rails|rake|python|php|manage.py --help
      - kubectl|k|oc|kubecolor|helm|aws|gcloud --dry-run|--dryrun
      - docker compose --dry-run
      - aws * * help
      - aws --generate-cli-skeleton
      - alembic --sql
      - php|artisan --pretend
      - python|manage.py|django-admin ** migrate --plan|--check
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [kubectl --context prod apply -f web.yaml --dry-run=server]
      miss: [kubectl --context prod apply -f web.yaml]

  - id: production/change
    verdict: ask
    run:
      - kubectl|k|oc|kubecolor apply|create|replace|patch|edit|set|scale|autoscale|expose|run|label|annotate|taint|cp|uncordon
      - kubectl|k|oc|kubecolor rollout restart|pause|resume
      - helm install|upgrade
      - helmfile apply|sync
      - flux create|suspend|resume|install|bootstrap
      - istioctl install|upgrade
      - skaffold run|deploy|dev
      - docker run|create|start|stop|restart|kill|rm|rmi|update
      - docker compose|container|service|stack up|down|run|start|stop|restart|kill|rm|update|scale|create|deploy
      - docker-compose up|down|run|start|stop|restart|kill|rm
      - aws * {create,update,put,modify,set,add,remove,attach,detach,associate,disassociate,register,enable,disable,run,restore,import,replace,reset,rotate,authorize,revoke,change,cancel,send,publish,invoke,deploy,execute,batch-write,transact-write,admin-create,admin-set,admin-update}{,-*}
      - aws s3 cp|mv|sync * s3://*
      - aws s3 mb
      - eksctl create|upgrade|update|scale
      - gcloud|az ** create|update|deploy|patch|set|add|remove|enable|disable|start|stop|restart|resize|import|restore|execute|update-*|set-*|add-*|remove-*
      - gsutil cp|mv|rsync ** * gs://*
      - gcloud ** storage cp|mv|rsync * gs://*
      - terraform|tofu import|untaint|refresh
      - pulumi import|refresh
      - heroku config:set|run|run:*|restart|ps:restart|ps:scale|scale|addons:create|addons:upgrade
      - fly|flyctl scale count|vm|memory
      - fly|flyctl secrets set|import
      - fly|flyctl apps|machine|machines restart|update
      - wrangler secret put|bulk
      - wrangler d1 migrations apply --remote
    except:
      - aws eks update-kubeconfig
      - aws configure|sso
      - gcloud config|auth|components
      - az account|config|extension|bicep
    when: &in-production
      target: &production { regex: '(?i-u)(^|[-_./:@ 0-9])(prod|production|prd)($|[-_./:@ 0-9])' }
    unless: &not-really
      target:
        - "{localhost,127.0.0.1,kind-*,k3d-*,minikube,docker-desktop}"
        - { regex: '(?i-u)(non|pre|not)[-_]?(prod|prd)|prod(uction)?[-_](like|copy|clone)' }
    class: C5
    reason: &reason This changes {target}, which is named as production.
    examples:
      match: [kubectl --context prod-eu apply -f web.yaml, { command: helm upgrade web ./chart, target: shop-production }]
      miss: [kubectl --context prod-eu get pods, kubectl --context staging apply -f web.yaml, kubectl --context non-prod apply -f web.yaml]

  - id: production/migrate
    verdict: ask
    run:
      - prisma db push|seed|execute
      - prisma migrate dev|deploy|resolve
      - drizzle-kit push|push:*|migrate
      - knex migrate:latest|migrate:up|migrate:down|migrate:rollback|seed:run
      - sequelize|sequelize-cli db:migrate|db:migrate:undo|db:seed*
      - typeorm|mikro-orm migration:run|migration:revert|migration:up|migration:down|schema:sync|schema:update
      - node-pg-migrate|dbmate|migrate up|down|redo|rollback|migrate|goto|force
      - goose ** up|up-*|down|down-*|redo
      - alembic upgrade|downgrade|stamp
      - flask db upgrade|downgrade|stamp
      - sqlx|diesel migrate|migration run|revert|redo
      - sea-orm-cli migrate up|down
      - atlas schema|migrate apply|down
      - flyway ** migrate|undo|repair|baseline
      - liquibase ** update|rollback*
      - rails|rake ** db:{migrate,rollback,seed,setup,prepare,fixtures:load,migrate:up,migrate:down,migrate:redo}
      - manage.py|django-admin migrate|loaddata
      - python ** manage.py|*/manage.py migrate|loaddata
      - php|artisan|console ** migrate|migrate:rollback|db:seed|doctrine:migrations:migrate|doctrine:schema:update
      - mix ecto.migrate|ecto.rollback
      - dbt run|build|seed|snapshot|run-operation
      - dotnet ef database update
      - dotnet-ef database update
      - pg_restore --dbname
      - mongorestore|mongoimport
      - redis-cli|valkey-cli set|mset|del|unlink|expire|rename|hset|hdel|lpush|rpush|lpop|rpop|sadd|srem|zadd|zrem|eval
      - redis-cli|valkey-cli config set
    when: *in-production
    unless: *not-really
    class: C5
    reason: *reason
    examples:
      match: ["DATABASE_URL=postgres://db.prod.example.com/shop prisma db push", RAILS_ENV=production rails db:migrate]
      miss: ["DATABASE_URL=postgres://localhost/shop_production prisma db push", RAILS_ENV=production rails assets:precompile]

  - id: production/tests
    verdict: ask
    run:
      - pytest|jest|vitest|mocha|rspec|phpunit|pest
      - npm|pnpm|yarn|bun test
      - npm|pnpm|yarn|bun run test|test:*
      - go|cargo test
    when: *in-production
    unless: *not-really
    class: C5
    reason: Tests often empty their database, and these would reach {target}.
    examples:
      match: ["DATABASE_URL=postgres://db.prod.example.com/shop npm test", RAILS_ENV=production rspec]
      miss: ["DATABASE_URL=postgres://localhost/shop npm test", NODE_ENV=production npm test]

  - id: production/data
    verdict: ask
    run: psql|pgcli|mysql|mariadb|mycli|sqlcmd|usql|clickhouse|clickhouse-client|cockroach|bq|mongosh|mongo
    when:
      - { sql: [insert, update, update-all, delete, delete-all, truncate, drop, schema, access], target: *production }
      - { run: mongosh|mongo, content: { regex: '\.(insert|update|delete|replace|remove|findOneAnd|bulkWrite|createIndex|drop)[A-Za-z]*\(' }, target: *production }
    unless: *not-really
    class: C5
    reason: *reason
    examples:
      match: [psql -h db.prod.example.com -c 'update users set plan = 1 where id = 7']
      miss: [psql -h db.prod.example.com -c 'select 1', psql -c 'update users set plan = 1 where id = 7']
