# Infrastructure tools, and the command lines of cloud and hosting providers.
version: 1
programs:
  terraform tofu terragrunt:
    style: single-dash
    flags: [-auto-approve, -destroy, -no-color, -json, -raw, -h -help]
    options: [-chdir, -var, -var-file, -target, -replace, -out, -state, -backend-config, -working-dir]
    does: [{ chdir: -chdir }, { write: -out }]
  pulumi:
    partial: true
    flags: [-y --yes, -f, -h --help, --show-secrets, --non-interactive, --preview-only]
    options: [-C --cwd, -s --stack, -t --target, -m --message, --color]
    commands: { destroy down dn: {}, up update: {} }
  cdk aws-cdk cdktf: { options: [-a --app, -c --context, --profile, -o --output] }
  ansible:
    flags: [-b --become, -C --check, -D --diff, -v --verbose, -o --one-line, -h --help]
    options: [-a --args, -m --module-name, -i --inventory, -l --limit, -e --extra-vars, -u --user, -f --forks, -c --connection]
    does: [{ code: -a, remote: true }]
  fab:
    options: [-H --hosts, -i --identity, -f --config, -c --collection, -S --ssh-config]
    does: [{ code: after--, remote: true }]
  ansible-playbook:
    flags: [-b --become, -C --check, -D --diff, -v --verbose, -h --help]
    options: [-i --inventory, -l --limit, -e --extra-vars, -u --user, -f --forks, -c --connection, -t --tags]
  vagrant:
    partial: true
    commands: { ssh: { options: [-c --command], does: [{ code: -c, remote: true }] } }
  nomad consul packer: { partial: true, style: single-dash }

  aws:
    abbreviations: true
    flags: [--debug, --no-cli-pager, --no-paginate, --no-sign-request, --no-verify-ssl, --dry-run, --version]
    options: [--profile, --region, --output, --query, --endpoint-url, --color, --ca-bundle, --cli-read-timeout, --cli-connect-timeout, --cli-binary-format]
    commands:
      s3:
        flags: [--recursive, --dryrun, --delete, --force, --quiet, --only-show-errors, --no-progress]
        options: [--exclude, --include, --acl, --storage-class, --cache-control, --content-type, --sse, --sse-kms-key-id, --metadata, --expires]
        commands:
          cp: { does: [{ copy: 1, to: 2, hosts: true, recursive: --recursive, unless: --dryrun }] }
          mv: { does: [{ move: 1, to: 2, hosts: true, recursive: --recursive, unless: --dryrun }] }
          sync:
            does:
              - { copy: 1, to: 2, hosts: true, recursive: true, unless: --dryrun }
              - { delete: 2, hosts: true, recursive: true, if: --delete, unless: --dryrun }
      s3api:
        options: [--body, --bucket, --key]
        does: [{ read: --body }, { fetch: --bucket, if: --body }]
        commands: { get-object: { options: [--range, --version-id], does: [{ write: last, replaces: true }] } }
      athena: &runs-sql
        options: [--sql, --query-string, --statement]
        does: [{ feed: [--sql, --query-string, --statement] }]
      dynamodb: *runs-sql
      rds-data: *runs-sql
      redshift-data: *runs-sql
      ssm:
        commands: { send-command: { options: [--parameters], does: [{ code: --parameters, key: commands, remote: true }] } }
      ecs:
        commands: { execute-command: { options: [--command], does: [{ code: --command, remote: true }] } }
  gcloud:
    flags: [-q --quiet, -h, --help]
    options: [--project, --account, --configuration, --format, --filter, --region, --zone, --verbosity, --impersonate-service-account, --billing-project, --name, --description]
    commands:
      compute: &compute
        commands:
          ssh: { options: [--command], does: [{ code: [--command, after--], remote: true }] }
          scp: { flags: [--recurse], does: [{ copy: all-but-last, to: last, hosts: true, recursive: --recurse }] }
      storage: &storage
        flags: [-r -R --recursive]
        commands:
          cp: { does: [{ copy: all-but-last, to: last, hosts: true, recursive: -r }] }
          mv: { does: [{ move: all-but-last, to: last, hosts: true, recursive: true }] }
          rsync:
            does:
              - { copy: 1, to: 2, hosts: true, recursive: true, unless: --dry-run }
              - { delete: 2, hosts: true, recursive: true, if: --delete-unmatched-destination-objects, unless: --dry-run }
      spanner: &spanner { options: [--sql, --ddl], does: [{ feed: [--sql, --ddl] }] }
      sql: &sql { commands: { connect: { does: [{ feed: stdin }] } } }
      alpha beta preview: { commands: { compute: *compute, storage: *storage, spanner: *spanner, sql: *sql } }
  gsutil:
    leading: true
    flags: [-m, -q, -D]
    options: [-o, -h, -u, -i]
    commands:
      cp: { flags: [-r -R, -n], options: [-a, -z], does: [{ copy: all-but-last, to: last, hosts: true, recursive: -r }] }
      mv: { flags: [-r -R, -n], options: [-a, -z], does: [{ move: all-but-last, to: last, hosts: true, recursive: true }] }
      rsync:
        flags: [-r -R, -d, -n, -c]
        options: [-x]
        does:
          - { copy: 1, to: 2, hosts: true, recursive: true, unless: -n }
          - { delete: 2, hosts: true, recursive: true, if: -d, unless: -n }
      rm del delete remove: {}
      rb deletebucket removebucket: {}
  bq:
    options: [--project_id, --location, --format, --dataset_id]
    commands:
      query: { does: [{ feed: [all, stdin], unless: --dry_run }] }
  az:
    flags: [-y --yes, -h --help, --debug, --verbose, --no-wait, --only-show-errors]
    options: [-g --resource-group, -n --name, -o --output, --query, --subscription, -l --location]
    commands:
      vm: { options: [--scripts], does: [{ code: --scripts, remote: true }] }
      storage:
        options: [-f --file]
        commands:
          blob:
            commands:
              upload: { does: [{ read: -f }, { fetch: =blob.core.windows.net }] }
              download: { does: [{ write: -f }] }
      acr: { commands: { login: { flags: [-t --expose-token] } } }
  azcopy:
    commands:
      copy cp: { does: [{ copy: 1, to: 2, hosts: true, recursive: --recursive }] }
      sync: { does: [{ copy: 1, to: 2, hosts: true, recursive: true }, { delete: 2, hosts: true, recursive: true, if: --delete-destination }] }
  s3cmd s5cmd:
    partial: true
    flags: [-r --recursive, -n --dry-run]
    commands:
      put: &upload { does: [{ copy: all-but-last, to: last, hosts: true, recursive: -r }] }
      cp: *upload
      sync:
        does:
          - { copy: all-but-last, to: last, hosts: true, recursive: true }
          - { delete: last, hosts: true, recursive: true, if: [--delete-removed, --delete], unless: -n }

  heroku:
    partial: true
    options: [-a --app, -r --remote]
    commands:
      run: { flags: [-x --exit-code, --no-tty], options: [-e --env, -s --size, --type], does: [{ code: all, remote: true }] }
      "pg:psql psql": { options: [-c --command, -f --file], does: [{ feed: [-c, stdin] }, { feed_file: -f }] }
  fly flyctl:
    partial: true
    options: [-a --app, -c --config, -t --access-token, -o --org, -r --region]
    commands:
      ssh: { options: [-C --command], does: [{ code: -C, remote: true }] }
      postgres pg: { commands: { connect: { does: [{ feed: stdin }] } } }
      secrets: { commands: { import: { does: [{ login: stdin }] } } }
  vercel vc:
    partial: true
    flags: [--prod --production, -y --yes, -d --debug]
    options: [-t --token, -S --scope, --cwd, -A --local-config, --target, -e --env]
    commands:
      env: { commands: { add: { does: [{ login: stdin }] }, pull: { does: [{ write: 1, default: .env.local }] } } }
  netlify ntl netlify-cli:
    partial: true
    flags: [-p --prod --prod-if-unlocked]
    options: [-s --site, -d --dir, -a --auth, -m --message]
  wrangler:
    flags: [--local, --remote, -y --yes]
    options: [-c --config, -e --env, --cwd, --name]
    commands:
      d1:
        commands: { execute: { options: [--command, --file], does: [{ feed: --command }, { feed_file: --file }] } }
      secret: { commands: { put: &stores { does: [{ login: stdin }] }, bulk: *stores } }
  firebase firebase-tools: { partial: true, options: [-P --project, --token, --only, --except, -c --config] }
  supabase:
    options: [--workdir, --project-ref, --db-url]
    commands:
      db: { commands: { query: { options: [-f --file], does: [{ feed: [1, stdin] }, { feed_file: -f }] } } }
  railway:
    partial: true
    options: [-s --service, -e --environment]
    commands:
      run: { options_end: 1, does: [{ exec: all }] }
      ssh: { options_end: 1, does: [{ code: all, remote: true }] }
      connect: { does: [{ feed: stdin }] }
  turso:
    partial: true
    commands: { db: { commands: { shell: { does: [{ feed: [2.., stdin] }] } } } }
  pscale:
    partial: true
    commands: { shell: { does: [{ feed: stdin }] } }
