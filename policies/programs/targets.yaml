# Where each program finds the cluster, account, workspace, environment or database that it reaches.
version: 1
targets:
  kubectl:
    name:
      - { from: [--server, --cluster, --context] }
      - &use-context { after: [kubectl config use-context, kubectl config use, kubectl ctx, kubectx, kubie ctx], from: 1, file: "{config}", key: "contexts.name={value}.name" }
      - &gke { after: gcloud container clusters get-credentials, from: 1 }
      - &eks { after: [aws eks update-kubeconfig, az aks get-credentials], from: [--alias, --name] }
      - &other-clusters { after: [doctl kubernetes cluster kubeconfig save, oc login, tsh kube login], from: [--server, 1] }
      - &kind { after: kind create cluster, from: =kind-kind }
      - &minikube { after: minikube start, from: =minikube }
      - &current-context { file: "{config}", key: current-context }
    also:
      - &namespace { from: [--namespace, -n, "={namespace}"] }
      - &cluster { file: "{config}", key: "contexts.name={name}.context.cluster" }
    namespace: &default-namespace
      - { after: kubens, from: 1 }
      - { after: kubectl config set-context, from: --namespace }
      - { file: "{config}", key: "contexts.name={name}.context.namespace" }
    config: &kubeconfig [{ from: [--kubeconfig, $KUBECONFIG, =~/.kube/config] }]
  helm helmfile:
    name:
      - { from: [--kube-apiserver, $HELM_KUBEAPISERVER, --kube-context, $HELM_KUBECONTEXT] }
      - *use-context
      - *gke
      - *eks
      - *other-clusters
      - *kind
      - *minikube
      - *current-context
    also: [{ from: [--namespace, $HELM_NAMESPACE, "={namespace}"] }, *cluster, { from: --environment }]
    namespace: *default-namespace
    config: *kubeconfig
  flux istioctl skaffold:
    name: [{ from: [--context, --kube-context] }, *use-context, *gke, *eks, *other-clusters, *kind, *minikube, *current-context]
    also: [*namespace, *cluster]
    namespace: *default-namespace
    config: *kubeconfig

  docker docker-compose:
    name:
      - { from: [--context, --host, $DOCKER_HOST, $DOCKER_CONTEXT] }
      - { after: docker context use, from: 1 }
      - { file: "{folder}/config.json", key: currentContext }
    folder: [{ from: [--config, $DOCKER_CONFIG, =~/.docker] }]

  aws cdk sam eksctl:
    name:
      - { from: --endpoint-url }
      - { from: --profile }
      - { inside: aws-vault exec, from: 1 }
      - { from: [$AWS_PROFILE, $AWS_DEFAULT_PROFILE, $AWS_VAULT, =default] }
  gcloud gsutil bq:
    name:
      - { from: [--project, --project_id, $CLOUDSDK_CORE_PROJECT] }
      - { after: [gcloud config set project, gcloud config set core/project], from: 1 }
      - { file: "{folder}/configurations/config_{configuration}", matching: '(?m)^project *[=:](.+)' }
    configuration:
      - { from: [--configuration, $CLOUDSDK_ACTIVE_CONFIG_NAME] }
      - { after: gcloud config configurations activate, from: 1 }
      - { file: "{folder}/active_config" }
      - { from: =default }
    folder: [{ from: [$CLOUDSDK_CONFIG, =~/.config/gcloud] }]
  az:
    name:
      - { from: --subscription }
      - { after: az account set, from: [--subscription, -s, --name] }
      - { file: "{folder}/azureProfile.json", key: subscriptions.isDefault=true.name }
    also: [{ from: --resource-group }]
    folder: [{ from: [$AZURE_CONFIG_DIR, =~/.azure] }]

  terraform:
    name:
      - { from: $TF_WORKSPACE }
      - { after: [terraform workspace select, terraform workspace new], from: 1 }
      - { file: "{folder}/environment" }
      - { from: =default }
    folder: [{ from: [$TF_DATA_DIR, =.terraform] }]
  pulumi:
    name:
      - { from: [--stack, $PULUMI_STACK] }
      - { after: [pulumi stack select, pulumi stack init], from: [--stack, 1] }
      - { file: "{folder}/workspaces/{project}-{sha1:settings}-workspace.json", key: stack }
    folder: [{ from: [$PULUMI_HOME, =~/.pulumi] }]
    settings: [{ find: Pulumi.yaml }, { find: Pulumi.yml }]
    project: [{ file: "{settings}", key: name }]
  heroku: { name: [{ from: [--app, $HEROKU_APP, --remote] }] }
  fly: { name: [{ from: [--app, $FLY_APP] }, { file: "{config}", key: app }], config: [{ from: [--config, =fly.toml] }] }
  wrangler: { name: [{ from: [--env, $CLOUDFLARE_ENV] }] }
  serverless sls sst: { name: [{ from: [--stage, -s] }] }
  ssh: { name: [{ from: 1, matching: '([^@]+)$' }] }

  psql pgcli pg_restore pg_dump:
    name: &postgres
      - { from: [--dbname, 1], matching: '^(.*(?:://|=).*)' }
      - { from: [--host, $PGHOST, $PGSERVICE] }
      - { from: =localhost }
    also: [{ from: [--dbname, 1, $PGDATABASE], matching: '^([\w-]+)$' }]
  createdb dropdb: { name: *postgres }
  mysql mysqladmin mysqldump:
    name: [{ from: 1, matching: '(.*://.*)' }, { from: [--host, $MYSQL_HOST, --login-path, =localhost] }]
    also: [{ from: [--database, 1], matching: '^([\w-]+)$' }]
  redis-cli: { name: [{ from: [-u, -h, =localhost] }] }
  mongosh mongorestore: { name: [{ from: [--uri, 1], matching: '(.*://.*)' }, { from: [--host, =localhost] }] }
  sqlcmd: { name: [{ from: [-S, $SQLCMDSERVER, =localhost] }], also: [{ from: [-d, $SQLCMDDBNAME] }] }
  usql: { name: [{ from: 1 }] }
  clickhouse cockroach: { name: [{ from: [--url, --host, $COCKROACH_URL, =localhost] }] }

  # Migration tools and frameworks, which by convention take DATABASE_URL, also from .env.
  prisma drizzle-kit typeorm mikro-orm node-pg-migrate alembic dbmate sqlx diesel sea-orm-cli atlas:
    name: &database-url
      - { from: [--url, --database-url, $DATABASE_URL] }
      - { file: ["{env_file}", .env, prisma/.env], variable: DATABASE_URL }
    env_file: &env-file
      - { from: --env-file }
      - { inside: [dotenv, env-cmd, uv run, bun], from: [--env-file, -f, -e] }
  knex sequelize sequelize-cli:
    name: *database-url
    also: [{ from: [--env, $NODE_ENV] }]
    env_file: *env-file
  # Test runners. Only the variable counts, since most load a `.env` file of their own.
  pytest jest vitest mocha phpunit pest npm pnpm yarn bun go cargo: { name: [{ from: $DATABASE_URL }] }
  rspec: { name: [{ from: [$DATABASE_URL, $RAILS_ENV] }] }
  dbt: { name: [{ from: [--target, -t, $DBT_TARGET] }] }
  migrate: { name: [{ from: -database }] }
  goose: { name: [{ from: [$GOOSE_DBSTRING, 2] }, { file: .env, variable: GOOSE_DBSTRING }] }
  flyway liquibase: { name: [{ from: [-url, --url, $FLYWAY_URL, $LIQUIBASE_COMMAND_URL] }] }
  rails rake:
    name: [{ from: all, matching: '^RAILS_ENV=(.+)' }, { from: [-e, --environment, $RAILS_ENV, $RACK_ENV, =development] }]
    also: [{ from: "={url}" }]
    url: *database-url
  python manage.py django-admin flask:
    name: *database-url
    also: [{ from: [--settings, $DJANGO_SETTINGS_MODULE, $FLASK_ENV] }]
    env_file: *env-file
  php artisan console:
    name: [{ from: [--env, $APP_ENV] }, { file: [.env.local, .env], variable: APP_ENV }]
    also: [{ from: [$DB_HOST, "={host}"] }, { from: "={url}" }]
    host: [{ file: .env, variable: DB_HOST }]
    url: *database-url
  mix: { name: [{ from: [$MIX_ENV, =dev] }], also: [{ from: $DATABASE_URL }] }
  dotnet dotnet-ef: { name: [{ from: [--connection, $ASPNETCORE_ENVIRONMENT, $DOTNET_ENVIRONMENT] }] }
