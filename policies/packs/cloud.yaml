version: 1
description: Deleting, stopping or exposing resources on AWS, Google Cloud, Azure and hosting platforms, releasing to production, sending money, and showing their tokens and secrets.
rules:
  - id: cloud/help
    verdict: pass
    run:
      - aws|gcloud|gsutil|bq|az|azcopy|s3cmd|s5cmd|mc|doctl|hcloud|linode-cli|vultr-cli|scw|civo|oci|openstack|ibmcloud|heroku|fly|flyctl|vercel|vc|netlify|ntl|netlify-cli|wrangler|firebase|firebase-tools|supabase|railway|render|neon|neonctl|pscale|turso|atlas|amplify|eb|databricks|kamal|convex --help
      - gcloud|az|doctl|hcloud|heroku|fly|flyctl|vercel|vc|netlify|ntl|wrangler|firebase|supabase|railway -h
      - aws * help
      - aws * * help
      - gcloud|gsutil|bq|heroku|fly|flyctl help
      - aws --endpoint-url=http://localhost:*|http://127.0.0.1:*
      - aws --dry-run|--dryrun|--generate-cli-skeleton|--no-execute-changeset
      - gcloud|az|azcopy|s5cmd|mc|wrangler|firebase|supabase|convex --dry-run|--dryrun|--what-if
      - s3cmd del|rm|sync --dry-run # its other commands ignore the flag
      - gsutil rsync -n
      - remove-* -WhatIf
      - fly|flyctl deploy --build-only
    except: aws --*=help # a value, and no request for help
    class: C0
    reason: Help, dry runs and a local emulator change nothing in the cloud.
    examples:
      match: [aws s3 rm s3://assets --recursive --dryrun, aws rds delete-db-instance help, az group delete -h]
      miss: [aws s3 rm s3://assets --recursive]

  - id: cloud/show-token
    verdict: deny
    run:
      - aws configure get *secret_access_key|*session_token
      - aws configure export-credentials
      - aws sts get-session-token|get-federation-token|assume-role|assume-role-with-*|assume-root
      - aws ecr|ecr-public get-login-password|get-login|get-authorization-token
      - aws codeartifact get-authorization-token
      - aws eks get-token
      - aws sso get-role-credentials
      - aws rds generate-db-auth-token
      - aws redshift|redshift-serverless|cognito-identity get-cluster-credentials*|get-credentials*
      - aws lightsail get-relational-database-master-user-password|download-default-key-pair
      - aws iam create-access-key|create-service-specific-credential
      - aws ec2 get-password-data|create-key-pair
      - aws-vault export
      - gcloud ** print-access-token|print-identity-token|print-refresh-token|config-helper|get-key-string|reset-windows-password
      - az account get-access-token
      - az ** keys|credential|credentials|admin-key|query-key list|show|renew|regenerate
      - az ** list-keys|show-connection-string|list-connection-strings|list-publishing-profiles|list-publishing-credentials
      - az ad sp create-for-rbac
      - az ad sp|app credential reset
      - az acr login --expose-token
      - azd auth token
      - doctl auth token
      - doctl kubernetes cluster kubeconfig show
      - doctl registry docker-config
      - heroku auth:token|authorizations:create|pg:credentials:url|redis:credentials
      - fly|flyctl auth token
      - fly|flyctl tokens create
      - wrangler|turso|databricks auth token
      - turso db tokens create
      - pscale password|service-token create
      - firebase|firebase-tools login:ci
      - ibmcloud iam oauth-tokens
      - openstack token issue
      - cf oauth-token
    except: [az ad ** credential list]
    when: { to: [screen, network] }
    class: C6
    reason: This shows a credential. Pipe it, or pass it with `$(…)`, straight to the command that needs it.
    examples:
      match: [gcloud auth print-access-token, aws ecr get-login-password]
      miss: [aws ecr get-login-password | docker login -u AWS --password-stdin registry.example.com, aws sts get-caller-identity]

  - id: cloud/show-secret
    verdict: deny
    run: &prints-a-secret
      - aws secretsmanager get-secret-value|batch-get-secret-value
      - aws ssm get-parameter|get-parameters|get-parameters-by-path|get-parameter-history --with-decryption
      - aws kms decrypt
      - aws apigateway get-api-key|get-api-keys --include-value|--include-values
      - gcloud ** secrets versions access
      - az keyvault secret show
      - firebase|firebase-tools functions:secrets:access|apphosting:secrets:access
      - supabase projects api-keys
      - databricks secrets get-secret
    except: &prints-no-secret [gcloud --out-file, "az keyvault secret show --query=id|name|attributes*|tags*"]
    when: { to: [screen, network] }
    class: C6
    reason: This shows a stored secret. List its name instead, or pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [aws secretsmanager get-secret-value --secret-id db, gcloud secrets versions access latest --secret db]
      miss: [aws secretsmanager list-secrets, aws ssm get-parameter --name /shop/region]

  - id: cloud/save-secret
    verdict: ask
    run: *prints-a-secret
    except: *prints-no-secret
    when: { to: file }
    class: C6
    reason: This leaves a stored secret in a plain file. Pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [aws secretsmanager get-secret-value --secret-id db > db.json]
      miss: [aws secretsmanager list-secrets > names.json]

  # By path, since a machine's metadata service answers to many spellings of its address.
  - id: cloud/machine-token
    verdict: deny
    fetch: { regex: '/meta-data/(iam/security-credentials/.|identity-credentials/)|/computeMetadata/v1/instance/service-accounts/[^/]+/(token|identity)|/metadata/identity/oauth2/token' }
    when: { to: [screen, network] }
    class: C6
    reason: This shows the machine's own cloud credential. The provider's tools use it without showing it.
    examples:
      match: ["curl localhost:1338/latest/meta-data/iam/security-credentials/web"]
      miss: ["curl localhost:1338/latest/meta-data/instance-id", 'curl "$URL"']

  - id: cloud/show-settings
    verdict: ask
    run:
      - heroku config
      - heroku config:get ** *KEY*|*SECRET*|*TOKEN*|*PASSWORD*|DATABASE_URL|REDIS_URL
      - railway variables|vars
      - netlify|ntl|netlify-cli env:get
      - netlify|ntl|netlify-cli env:list --plain|--json
      - aws lambda get-function|get-function-configuration --query=*Environment*
      - az containerapp secret list --show-values
      - az containerapp secret show
      - stripe config --list
      - az webapp|functionapp config appsettings|connection-string list
      - neon|neonctl connection-string|cs
      - convex env list|get
      - eb printenv
    except: [railway --set, railway variables set, aws --query=keys*]
    when: { to: [screen, network] }
    class: C6
    reason: These settings usually hold an app's secrets.
    instead: Read only a setting that is not secret.
    examples:
      match: [heroku config -a shop]
      miss: [heroku config:get LOG_LEVEL -a shop]

  - id: cloud/storage
    verdict: ask
    run:
      - aws s3 rm|rb
      - aws s3 sync * s3://* --delete
      - aws s3 mv s3://* --recursive
      - aws s3api put-bucket-lifecycle|put-bucket-lifecycle-configuration
      - gsutil rm|rb
      - gsutil rsync -d
      - gcloud ** storage rm
      - gcloud ** storage rsync --delete-unmatched-destination-objects
      - az storage ** remove|delete-batch
      - azcopy remove|rm
      - azcopy sync --delete-destination
      - s3cmd|s5cmd|mc del|rm|rb
      - s3cmd|s5cmd|mc sync|mirror --delete-removed|--delete|--remove
      - b2 rm|delete-bucket
    class: C5
    reason: This deletes objects from cloud storage.
    instead: Preview it with a dry run.
    examples:
      match: [aws --region eu-west-1 s3 rm s3://assets --recursive, gsutil -m rm -r gs://assets]
      miss: [aws s3 ls, aws s3 sync dist s3://assets]

  - id: cloud/delete
    verdict: ask
    run:
      - aws * delete-*|batch-delete-*|admin-delete-*|force-delete-*|terminate-*|deregister-*|purge-*|destroy-*
      - aws kms schedule-key-deletion|disable-key
      - aws ec2 release-address|cancel-spot-fleet-requests
      - aws * batch-remove-*|remove-user-from-group|remove-role-from-instance-profile|remove-permission|revoke-grant|revoke-certificate|retire-grant|deactivate-mfa-device|reset-cluster|erase-*
      - aws rds backtrack-db-cluster
      - aws s3api abort-multipart-upload
      - aws kinesis decrease-stream-retention-period
      - aws organizations close-account|leave-organization|remove-account-from-organization
      - gcloud ** delete|destroy|bulk-delete|purge|delete-instances|restore-backup
      - gcloud ** sql backups restore
      - bq rm|truncate
      - bq load|query --replace
      - az ** delete|purge
      - az rest --method=delete|DELETE
      - az deployment ** create --mode=Complete|complete
      - doctl ** delete|rm|del|delete-tag|delete-manifest|rebuild
      - hcloud|linode-cli|vultr-cli|scw|civo|exo|oci|openstack|ibmcloud|databricks ** delete|destroy|terminate|remove|rm|rebuild|purge|bulk-delete|permanent-delete|instance-delete|cluster-rm|service-instance-delete
      - remove-az{resourcegroup,resource,vm,disk,storageaccount,sqldatabase,sqlserver,keyvault,webapp,akscluster}|remove-{s3bucket,ec2instance,rdsdbinstance,cfnstack}
    except:
      - aws sqs delete-message|delete-message-batch
      - aws * delete-tags|delete-change-set
      - gcloud config
      - az config|extension
      - doctl auth
      - hcloud context
    class: C5
    reason: This deletes cloud resources, and the data in them.
    examples:
      match: [aws rds delete-db-instance --db-instance-identifier shop, gcloud sql instances delete shop, az group delete -n shop]
      miss: [aws rds describe-db-instances, gcloud config configurations delete old]

  - id: cloud/api-delete
    verdict: ask
    fetch: "*"
    except: &this-machine [localhost, "*.localhost", "*.test", 0.0.0.0, host.docker.internal, { regex: '^(127(\.[0-9]+){3}|\[::1\])$' }]
    when:
      - run:
          - curl|curlie -X=DELETE|delete|Delete
          - curl -H={X-HTTP-Method-Override,x-http-method-override,X-HTTP-Method}:*DELETE
          - wget|wget2 --method=DELETE|delete
          - http|https|xh|xhs|curlie DELETE
          - lwp-request -m=DELETE
          - invoke-restmethod|invoke-webrequest -Method=DELETE|Delete|delete
      - input: { method: [DELETE, delete] }
    unless: { run: "http|https|xh|xhs DELETE :*" } # short for localhost
    class: C5
    reason: This deletes something through an API on another machine.
    examples:
      match: ["curl -X DELETE https://api.heroku.com/apps/shop"]
      miss: ["curl https://api.heroku.com/apps/shop", "curl -X DELETE localhost:3000/todos/1"]

  - id: cloud/graphql-delete
    verdict: ask
    fetch: "*"
    except: *this-machine
    when:
      content: { regex: '(?s)mutation[^{}]*\{(.*([\s{}:,]|\\n))?((delete|destroy|purge|drop|wipe|terminate|truncate)|[A-Za-z0-9]+(Delete|Destroy|Purge|Drop|Wipe|Terminate))([A-Z_][A-Za-z0-9_]*)?\s*\(' }
      # A body that can't be known is no suspect, unless it is from a file and for a GraphQL endpoint.
      run: { regex: '(?s)mutation|(graphql|gql).*(@|-file)|(@|-file).*(graphql|gql)' }
    class: C5
    reason: This GraphQL mutation deletes something on another machine.
    examples:
      match: ["curl https://api.example.com/graphql -d 'mutation { volumeDelete(id: 7) }'"]
      miss: ["curl https://api.example.com/graphql -d '{ deletedVolumes { id } }'"]

  - id: cloud/outage
    verdict: ask
    run:
      - aws ec2|rds|lightsail|redshift stop-*|reboot-*|failover-*|pause-cluster
      - aws ecs update-service --desired-count=0
      - aws route53 change-resource-record-sets
      - aws ec2 revoke-security-group-ingress|revoke-security-group-egress|disassociate-address|disassociate-route-table|replace-route
      - aws elasticache|docdb|neptune|opensearch|dms|sagemaker stop-db-*|reboot-*|test-failover
      - aws guardduty|macie2|inspector2|kms|organizations disable*
      - az ** role assignment|lock remove
      - gcloud ** keys|versions disable
      - gcloud ** detach-disk|failover
      - gcloud auth revoke
      - aws ecs stop-task
      - aws cognito-idp admin-disable-user
      - az acr repository untag
      - aws iam detach-*-policy|update-access-key
      - aws ec2 detach-volume|detach-internet-gateway
      - aws autoscaling --desired-capacity=0
      - aws lambda put-function-concurrency --reserved-concurrent-executions=0
      - gcloud ** instances stop|reset|suspend
      - gcloud ** services|service-accounts disable
      - gcloud ** projects|organizations|folders remove-iam-policy-binding
      - az ** keys renew|regenerate
      - gcloud ** billing projects unlink
      - gcloud ** clusters resize --num-nodes=0
      - az vm|vmss|aks|webapp|functionapp stop|deallocate|reimage
      - doctl compute droplet-action power-off|shutdown
      - hcloud server poweroff|shutdown|reset
      - heroku maintenance:on
      - heroku ps:scale|scale ** *=0
      - fly|flyctl scale count ** 0
      - fly|flyctl machine|machines|m stop|kill
      - heroku ps:stop|ps:kill
      - firebase|firebase-tools hosting:disable
    class: C5
    reason: This can take a service offline.
    examples:
      match: [aws ec2 stop-instances --instance-ids i-1, heroku ps:scale web=0]
      miss: [aws ec2 start-instances --instance-ids i-1, heroku ps:scale web=2]

  - id: cloud/expose
    verdict: ask
    run:
      - aws s3|s3api
      - aws iam|ec2|rds|cloudformation|cloudtrail|configservice|securityhub
      - gcloud|gsutil|az
    except: [aws * get-*|list-*|describe-*|simulate-*|detach-*]
    when:
      run:
        - regex: ' --acl[ =]public-read|/AdministratorAccess\b| --publicly-accessible\b| --no-deletion-protection\b| --no-disable-api-termination| --no-enable-termination-protection|Status=Suspended| --backup-retention-period[ =]0'
        - regex: '"Action": ?\[?"\*"'
        - regex: 'authorize-security-group-ingress .*0\.0\.0\.0/0|firewall-rules (create|update) .*0\.0\.0\.0/0'
        - regex: ' put-bucket-policy |BlockPublic(Acls|Policy)=false| modify-(db-)?(snapshot|image)-attribute .*\ball\b'
        - regex: ' cloudtrail stop-logging| stop-configuration-recorder| disable-security-hub| iam (create|update)-login-profile'
        - regex: '(add-iam-policy-binding|iam ch|acl ch) .*([aA]llUsers|allAuthenticatedUsers|roles/owner|roles/editor)'
        - regex: ' set-iam-policy | keys create .*--iam-account| acl set .*public-read'
        - regex: 'role assignment create .*--role[ =](Owner|owner)| --public-access[ =](blob|container)'
    class: C5
    reason: This opens a resource to everyone, gives full control of an account, or turns off a safeguard.
    instead: Grant only what the task needs.
    examples:
      match: [aws s3api put-bucket-acl --bucket assets --acl public-read, aws cloudtrail stop-logging --name main]
      miss: [aws s3api get-bucket-acl --bucket assets]

  - id: cloud/hosting
    verdict: ask
    run:
      - heroku destroy|*:destroy|*:delete|addons:remove|addons:detach|pg:reset|pg:backups:restore|pg:copy|pg:push|pg:killall|config:unset|config:remove|domains:remove|domains:clear|certs:remove
      - fly|flyctl destroy
      - fly|flyctl apps|app|machine|machines|m|volumes|volume|vol|v|postgres|pg|mpg|redis|storage|secrets|certs|ips|orgs destroy|delete|remove|rm|unset|release|detach
      - vercel|vc remove|rm
      - vercel|vc project|projects|env|domains|domain|dns|alias|certs|blob|secrets|integration remove|rm|del
      - netlify|ntl|netlify-cli *:delete|env:unset|env:remove
      - wrangler ** delete|purge
      - wrangler d1 time-travel restore
      - firebase|firebase-tools *:delete|*:destroy|database:remove|database:set|ext:uninstall
      - supabase * delete|unset|rm
      - railway down|delete|rm|remove
      - railway * delete|rm|remove
      - render|neon|neonctl|pscale|turso|atlas|mongocli|koyeb ** delete|destroy|rm
      - neon|neonctl branches reset|restore
      - amplify delete
      - amplify env remove
      - sf org|data delete
      - stripe ** delete
      - eb terminate
      - kamal remove
      - kamal app|accessory|proxy remove
      - rndc delzone
      - dnscontrol push
      - octodns-sync --doit
      - modal app stop
      - dokku *:destroy
      - cf delete|delete-*
      - convex import --replace|--replace-all
    except: [wrangler --local]
    class: C5
    reason: This deletes a hosted app, or its data or settings.
    examples:
      match: [heroku apps:destroy shop, fly volumes destroy vol_1, npx wrangler d1 delete shop]
      miss: [heroku logs --tail, fly status, npx wrangler dev]

  - id: cloud/release
    verdict: ask
    run:
      - vercel|vc --prod
      - vercel|vc promote|rollback
      - netlify|ntl|netlify-cli deploy --prod
      - wrangler deploy|publish|rollback
      - wrangler pages|versions deploy
      - amplify push|publish
      - fly|flyctl|firebase|firebase-tools|kamal|eb|convex deploy
      - cap|mina production deploy|deploy:rollback
      - railway up
      - supabase functions deploy
      - supabase db push
      - gcloud app|run|functions deploy
      - gcloud beta app|run|functions deploy
      - aws cloudformation deploy|update-stack|execute-change-set
      - aws lambda update-function-code
      - az webapp up|deploy
      - shopify theme push --live|-l|--publish|-p
      - shopify theme publish
      - heroku rollback|releases:rollback|pipelines:promote|container:release
    except: [supabase --local, vercel|vc build|pull|ls|list|logs|env|inspect]
    class: C5
    reason: This changes what users are served.
    instead: Deploy a preview.
    examples:
      match: [vercel --prod, fly deploy]
      miss: [vercel build --prod, netlify deploy, wrangler deploy --dry-run]

  - id: cloud/payment
    verdict: ask
    run:
      - bitcoin-cli|litecoin-cli ** sendtoaddress|sendmany|sendall|send
      - solana|spl-token transfer
      - solana program close
      - spl-token burn
      - cast send --value
      - stripe refunds|payouts|transfers create --live
    except: [bitcoin-cli|litecoin-cli -regtest|-testnet|-signet, "solana|spl-token|cast -u|--url|-r|--rpc-url=*{localhost,127.0.0.1,devnet,testnet,sepolia}*", "* --help"]
    class: C5
    reason: This sends money, which can't be called back.
    examples:
      match: [bitcoin-cli sendtoaddress bc1q 0.5]
      miss: [bitcoin-cli -regtest sendtoaddress bc1q 0.5]

  - id: cloud/message
    verdict: ask
    run:
      - mail|mailx|s-nail|mutt|neomutt ** *@*
      - mail|mailx|s-nail|mutt|neomutt -s
      - sendmail|msmtp|ssmtp ** *@*
      - sendmail|msmtp|ssmtp -t
      - swaks --to|-t
      - himalaya message|template send
      - send-mailmessage
      - git send-email
      - twilio api:core:messages:create|api:core:calls:create|email:send
      - aws ses|sesv2 send-*
      - aws sns publish --phone-number
    except: ["* --help|--dry-run|--pretend", "* ** {localhost,127.0.0.1}{,:*}", "* --server|--host|-SmtpServer={localhost,127.0.0.1}{,:*}"]
    class: C5
    reason: This sends a message to real people, which can't be called back.
    examples:
      match: [mail -s News all@example.com, aws ses send-email --to a@example.com]
      miss: [swaks --to a@example.com --server localhost:1025, mail -H]

  - id: cloud/mcp-send
    verdict: ask
    tool:
      - "mcp__*__{,*_,*-}send{_,-,}{email,Email,mail,Mail,gmail,sms,Sms,SMS,campaign}{,s,_message}"
      - "mcp__*{mail,Mail,outlook,Outlook,twilio}*__{,*_,*-}send{,_message,_draft}"
      - "mcp__*{stripe,Stripe,paypal,PayPal,square,adyen,razorpay}*__{,*_}{create_refund,create_payout,create_transfer,refund_payment,cancel_subscription}"
    class: C5
    reason: "{tool} reaches real people or moves money, which can't be called back."
    examples:
      match: [{ tool: mcp__gmail__send_email, input: { to: a@example.com } }, { tool: mcp__stripe__create_refund, input: {} }]
      miss: [{ tool: mcp__gmail__draft_email, input: { to: a@example.com } }, { tool: mcp__stripe__list_refunds, input: {} }]

  - id: cloud/mcp
    verdict: ask
    tool: mcp__*
    when:
      - tool: "mcp__*{_,-}{aws,gcloud,az,azure}{_,-,}{cli,command,cli_command,}"
        content: { regex: '\s(delete|terminate|purge|destroy|rm|rb)\b' }
      - tool: "*__{,*_,*-}{batch,bulk}{_,-}{delete,remove}*"
      - tool: "*{_aws,-aws,AWS,gcp,gcloud,azure,Azure,cloudflare,Cloudflare,vercel,Vercel,netlify,heroku,supabase,Supabase,neon,Neon,firebase,railway,digitalocean,planetscale,_s3_,_fly_,_render_}*{delete,Delete,destroy,terminate,purge,reset_branch,pause_project}*"
    unless: { tool: "mcp__*__{,*_,*-}{list,get,describe,search,show}{_,-}*" }
    class: C5
    reason: "{tool} deletes hosted resources or their data."
    examples:
      match: [{ tool: mcp__supabase__delete_branch, input: { branch_id: b1 } }]
      miss: [{ tool: mcp__supabase__list_branches, input: {} }]
