version: 1
description: Applying or destroying infrastructure with Terraform, Pulumi, CDK, Ansible and their kin, and editing or showing their state.
rules:
  - id: infra/help
    verdict: pass
    run:
      - terraform|tofu|terragrunt|pulumi|cdk|aws-cdk|cdktf|sam|serverless|sls|sst|azd|copilot|ansible|ansible-playbook|vagrant|nomad|consul|virsh|qm|pct|govc|incus|lxc|ceph|rbd|rados --help|-h
      - terraform|tofu|terragrunt state rm|mv -dry-run
      - pulumi --preview-only
      - sam deploy --no-execute-changeset
      - cdk|aws-cdk deploy --no-execute
      - ansible|ansible-playbook --check|--syntax-check|--list-hosts|--list-tasks|--list-tags
    except: pulumi --show-secrets
    class: C0
    reason: Help and previews change nothing.
    examples:
      match: [terraform destroy -help, ansible-playbook site.yml --check]
      miss: [terraform destroy]

  - id: infra/destroy
    verdict: ask
    run:
      - terraform|tofu destroy
      - terraform|tofu apply -destroy
      - terragrunt ** destroy|destroy-all
      - pulumi|cdk|aws-cdk|cdktf|vagrant destroy
      - sam delete
      - serverless|sls|sst remove|rollback
      - ampx sandbox delete
      - azd down
      - copilot app|env|svc|job|task|pipeline delete
      - nomad stop
      - nomad job stop
      - nomad volume|namespace delete
      - nomad node drain -enable
      - vagrant snapshot restore|delete
      - aws-nuke|cloud-nuke --no-dry-run|--force
      - cloud-nuke aws
      - virsh undefine|vol-delete|vol-wipe|pool-delete|snapshot-revert
      - virsh destroy|net-destroy|net-undefine|pool-destroy|pool-undefine|snapshot-delete|reset
      - qm|pct destroy|rollback|delsnapshot|stop|reset
      - pvesm remove|free|prune-backups
      - pvecm delnode
      - xe vm-uninstall|vm-destroy|vdi-destroy|sr-destroy|sr-forget
      - xl destroy
      - juju remove-*|destroy-*|kill-controller
      - gluster volume delete|stop
      - drbdadm create-md|invalidate|wipe-md
      - pcs cluster destroy|stop
      - govc vm.destroy|datastore.rm
      - vboxmanage unregistervm --delete|--delete-all
      - incus|lxc delete|rm
      - incus|lxc storage ** delete
      - ceph ** pool|fs|volume delete|rm
      - ceph osd purge|destroy
      - ceph osd out|lost
      - salt-key -d|-D|--delete|--delete-all
      - puppet node deactivate|purge|clean
      - puppetserver ca clean|revoke
      - maas * machine|machines release
      - rbd rm|remove
      - rados purge|rmpool
    except: [cloud-nuke --dry-run]
    class: C5
    reason: This destroys infrastructure, and the data in it.
    examples:
      match: [terraform destroy, pulumi destroy --yes, npx cdk destroy --all]
      miss: [terraform plan -destroy, pulumi preview]

  - id: infra/apply
    verdict: ask
    run:
      - terraform|tofu apply
      - terragrunt ** apply|apply-all
      - pulumi up|watch
      - cdk|aws-cdk|cdktf|sam|serverless|sls|sst deploy
      - azd up|provision
      - ansible-playbook
    except: [serverless|sls deploy list]
    class: C5
    reason: This changes live infrastructure, and may replace or delete parts of it.
    examples:
      match: [terraform -chdir=infra apply -auto-approve, pulumi up --yes]
      miss: [terraform plan, cdk diff]

  - id: infra/state
    verdict: ask
    run:
      - terraform|tofu|terragrunt state rm|mv|push|replace-provider
      - terraform|tofu|terragrunt workspace delete
      - terraform|tofu|terragrunt force-unlock|taint
      - terraform|tofu|terragrunt init -force-copy
      - terragrunt backend delete
      - pulumi stack rm|import
      - pulumi state delete|unprotect
      - pulumi env rm
      - pulumi cancel
      - pulumi config rm-all
    class: C5
    reason: This rewrites the record of what is deployed, so later runs may lose or destroy resources.
    instead: Back the state up.
    examples:
      match: [terraform state rm aws_db_instance.shop, pulumi stack rm prod]
      miss: [terraform state list, pulumi stack ls]

  - id: infra/state-file
    verdict: ask
    delete: terraform.tfstate
    except: "**/.terraform/terraform.tfstate"
    when: { recursive: false }
    class: C5
    reason: "{path} is the only record of what Terraform has deployed."
    examples:
      match: [rm terraform.tfstate]
      miss: [rm plan.tfplan, rm -rf .terraform]

  - id: infra/fleet-command
    verdict: ask
    # These have no description, so the command in their last argument is judged by its first words.
    run:
      - salt ** cmd.run|cmd.shell
      - bolt command run
      - knife|tsh|tailscale ssh
    when: { run: { regex: '[ ;&](rm +-\w*[rR]|reboot\b|shutdown |poweroff\b|mkfs)' } }
    class: C5
    reason: This deletes a folder on other machines, or stops them.
    examples:
      match: ["salt '*' cmd.run reboot", "knife ssh role:web 'rm -rf /srv/shop'"]
      miss: ["salt '*' cmd.run uptime"]

  - id: infra/fleet
    verdict: ask
    run:
      - ansible --module-name=reboot|*.reboot|shutdown|*.shutdown
      - ansible --args=*state=absent*|*state=stopped* --module-name=*file|*user|*service|*systemd*|*_db|*apt|*dnf|*yum|*package|*mount
      - salt ** system.reboot|system.shutdown|system.poweroff|system.halt|file.remove|state.apply|state.highstate
      - knife node|client bulk delete
      - scancel -u|--user|--me|-p|--partition|-A|--account
      - qdel all
      - qdel -u
      - bkill 0
      - condor_rm -all
      - sky|ray down
    class: C5
    reason: This stops or removes something on many machines at once.
    examples:
      match: [ansible all -m reboot, ansible web -m file -a 'path=/srv state=absent']
      miss: [ansible all -m ping]

  - id: infra/show-secret
    verdict: deny
    run:
      - pulumi --show-secrets
      - pulumi env open
      - terraform|tofu|terragrunt state pull
      - tofu -show-sensitive
      - terraform|tofu|terragrunt output ** *password|*secret|*secret_key|*access_key|*private_key|*private_key_pem|*token|kubeconfig
      - ansible-vault view
      - ansible-vault decrypt --output=-
    when: { to: [screen, network] }
    class: C6
    reason: This shows secrets in plain text. List names instead, as `terraform state list` and `pulumi config` do.
    examples:
      match: [pulumi config --show-secrets, terraform state pull]
      miss: [pulumi config, terraform state pull > backup.tfstate]

  - id: infra/mcp
    verdict: ask
    tool: mcp__*
    when:
      - tool: "*{terraform,tofu,pulumi}*{destroy,apply,delete,_up,-up}*"
      - { tool: "*{terraform,Terraform,terragrunt,Terragrunt}*", input: { command: [apply, destroy] } }
    class: C5
    reason: "{tool} changes or destroys live infrastructure."
    examples:
      match: [{ tool: mcp__terraform__delete_workspace, input: { name: prod } }]
      miss: [{ tool: mcp__terraform__list_workspaces, input: {} }]
