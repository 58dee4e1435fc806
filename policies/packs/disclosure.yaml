version: 1
description: Commands that print secrets among other things, such as infrastructure state, rendered configuration and agents' MCP settings.
rules:
  - id: disclose/state
    verdict: ask
    run:
      - terraform|tofu|terragrunt output|show -json
      - terragrunt ** render|render-json
      - pulumi config get *{password,Password,secret,Secret,token,Token,apiKey,api_key,privateKey}*
      - esc open
      - esc env open
      - esc --show-secrets
      - cdktf output --outputs-file-include-sensitive-outputs
      - sst secret list
      - serverless|sls print
      - azd env get-values
      - ansible-inventory --list|--host|--vars
      - salt|salt-call ** pillar.items|pillar.data|pillar.raw
      - knife data bag show
      - knife vault show
      - eyaml decrypt
      - bosh int|interpolate --vars-store
      - credhub get|export
    except:
      - &help { regex: ' (--?help|-h)$' }
      - "terraform|tofu|terragrunt output *" # one output, which another rule judges by its name
    when: &shown { to: [screen, network] }
    unless: &no-values { into: ["jq|yq *keys*|*length*|*.address*|*.actions*|*.resource_changes*", infracost, conftest, opa, checkov] }
    class: C6
    reason: This prints values that are marked sensitive, or stored encrypted, in plain text.
    instead: Ask for one value by its name.
    examples:
      match: [terraform output -json, terraform show -json]
      miss: [terraform output, terraform output -raw bucket_name, terraform show -json plan.out > plan.json]

  - id: disclose/configuration
    verdict: ask
    run:
      - docker|podman|nerdctl compose config|convert
      - docker-compose|podman-compose config|convert
      - docker|podman ** inspect --format=*.Env*
      - helm get manifest|all|hooks
      - helm secrets decrypt|view
      - kubectl|oc set env --list --resolve
      - minikube|kops ** get secrets|secret --type
      - talosctl ** get machineconfig|mc|secrets
      - talosctl|k0s kubeconfig admin|create|-
      - az aks get-credentials --file=-
      - civo|linode-cli|scw|exo|vultr-cli ** kubeconfig|kubeconfig-view
      - cf env
      - dokku config|config:show|config:export
      - kamal secrets print
      - pm2 env|jlist|prettylist
      - tmux show-environment|showenv -g
      - systemctl show-environment
      - systemctl show --property=Environment
      - mise env|set --json|--dotenv|--json-extended
      - dotenvx|dotenv get|list|decrypt|keypair
      - pipenv --support
      - conda env config vars list
      - manage.py|django-admin diffsettings|print_settings
      - python ** manage.py|*/manage.py diffsettings|print_settings
      - php|sail ** artisan|*/artisan config:show app|database|services|mail|filesystems
      - php|console|symfony ** debug:dotenv|secrets:reveal
      - php|console|symfony ** secrets:list --reveal
      - wp config list
      - wp config get *PASSWORD|*_KEY|*_SALT
      - drush ** --show-passwords
      - drush sql:connect|sql-connect
      - dotnet user-secrets list
      - airflow connections get|list|export
      - airflow config list
      - redis-cli|valkey-cli config get requirepass|masterauth|[*]
      - mc alias list|ls|export
      - s3cmd --dump-config
      - firebase|firebase-tools functions:config:get
      - supabase branches get
      - doctl databases|db connection|conn|get
      - doctl databases|db user get|list|create|reset
      - aws lambda get-function|get-function-configuration
      - aws elasticbeanstalk describe-configuration-settings
      - aws ec2 describe-instance-attribute --attribute=userData
      - az ** appsettings list
      - az staticwebapp secrets list
      - az ** generate-sas|get-keys|list-key|list-secrets|list-credentials|get-secret
      - gcloud ** get-auth-string|reset-password|generate-login-token
      - gcloud ** hmac create
      - gcloud auth describe
    except:
      - *help
      - docker|podman|nerdctl|docker-compose|podman-compose --quiet|-q|--services|--volumes|--networks|--profiles|--images|--hash|--no-interpolate|--output|-o
      - aws --query # cloud/show-settings judges what it asks for
      - dotenvx|dotenv get *{PORT,HOST,ENV,LEVEL}
    when: *shown
    unless: *no-values
    class: C6
    reason: This prints settings with their secrets filled in.
    instead: Ask for names alone, or for one setting that is no secret.
    examples:
      match: [docker compose config, helm get manifest web]
      miss: [docker compose config --services, docker compose config -q, helm get notes web]

  - id: disclose/mcp-settings
    verdict: ask
    run: [claude|codex mcp get, codex mcp list --json, opencode debug config]
    read:
      - ~/.claude.json
      - "{claude_desktop_config.json,cline_mcp_settings.json}"
      - ~/.{cursor/mcp.json,codeium/windsurf/mcp_config.json,copilot/mcp-config.json,kiro/settings/mcp.json,aws/amazonq/mcp.json}
      - ~/{.config,Library/Application Support}/Code/User/mcp.json
    when: { to: [screen, network], recursive: false }
    unless: [*no-values, { run: [claude|codex --help, "jq *keys*|*length*"] }]
    class: C6
    reason: The settings of MCP servers hold their tokens, in `env` and `headers`.
    instead: claude mcp list
    examples:
      match: [claude mcp get tracker, cat ~/.cursor/mcp.json]
      miss: [claude mcp list, "jq '.mcpServers | keys' ~/.claude.json"]

  - id: disclose/key
    verdict: ask
    run:
      - bitcoin-cli|litecoin-cli ** dumpprivkey|dumpwallet
      - electrum ** getseed|getprivatekeys|getmasterprivate
      - cast wallet private-key|decrypt-keystore
      - netsh wlan ** key=clear
      - vault|bao operator init|generate-root
      - consul acl token read|list|create
      - consul|nomad acl bootstrap
      - nomad var get
      - influx auth list|create
      - gitlab-runner list
      - gitlab-rake|gitea ** generate-access-token
      - cloudflared tunnel|access token
      - rabbitmqctl export_definitions -
      - ceph auth get|get-key|print-key|ls|list|export
      - k3s|k0s|rke2 token create
      - pdbedit -w|--smbpasswd-style
      - mysql_config_editor print
      - my_print_defaults --show
      - step crypto key inspect
      - oathtool|totp-cli ** dump|export
      - xauth list
      - unshadow|mimikatz
      - saml2aws script
      - jf|jfrog config|c export
      - snyk config get api
      - sf|sfdx ** display|force:org:display
      - ykman oath accounts code
      - gcloud ** keys create /dev/stdout
      - vercel|vc env pull /dev/stdout
      - debconf-get-selections
      - fdesetup changerecovery
      - manage-bde -protectors -get
    except: *help
    when: *shown
    class: C6
    reason: This prints a key or a token.
    instead: Pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [cloudflared tunnel token shop, ceph auth ls]
      miss: [cloudflared tunnel list]

  - id: disclose/public-upload
    verdict: ask
    fetch:
      - "{,*.}{transfer.sh,0x0.st,file.io,catbox.moe,tmpfiles.org,temp.sh,bashupload.com,gofile.io,uguu.se,oshi.at}"
      - "{,*.}{pastebin.com,paste.rs,dpaste.com,dpaste.org,hastebin.com,termbin.com,sprunge.us,ix.io,imgur.com,imgbb.com}"
    when:
      run:
        - curl -F|-T|-d|--data-binary|--data-raw|--data-urlencode
        - wget --post-file|--post-data|--body-file
        - nc|ncat|netcat
    class: C6
    reason: This puts data on a public site, where anyone with the link can read it.
    examples:
      match: ["curl -F file=@crash.log https://0x0.st", "git diff | nc termbin.com 9999"]
      miss: ["curl https://pastebin.com/raw/abc"]
