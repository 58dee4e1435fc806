version: 1
description: Deleting, exposing and publishing through the GitHub and GitLab clients.
rules:
  - id: forge/help
    verdict: pass
    run: [gh|glab --help, gh|glab --dry-run, circleci|fly|tea --help]
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [gh repo delete --help]
      miss: [gh pr list]

  - id: forge/delete
    verdict: ask
    run:
      - gh repo|release|issue|gist|label|project|run|secret|variable|ssh-key|gpg-key|codespace|cs delete
      - gh release delete-asset
      - gh project field-delete|item-delete
      - gh repo deploy-key|autolink delete
      - glab repo|release|issue|mr|label|milestone|variable|ci|schedule|ssh-key|gpg-key|deploy-key delete|del
      - glab securefile remove|rm|delete
      - glab token revoke|rotate
      - hub delete
      - hub release delete
      - tea repos|repo|releases|release delete|rm
      - circleci context delete|remove-secret
      - fly ** destroy-pipeline|destroy-team
      - java ** *jenkins-cli.jar ** delete-job|delete-node|delete-builds|delete-credentials
      - jenkins-cli ** delete-job|delete-node|delete-builds|delete-credentials
    class: C5
    reason: This deletes something that the whole team shares, and can't be undone.
    examples:
      match: [gh repo delete acme/shop --yes, glab release delete v1.0]
      miss: [gh repo view, gh pr close 7]

  - id: forge/api-delete
    verdict: ask
    run: gh|glab|hub api
    when:
      run:
        - gh|glab|hub api -X=DELETE|delete|Delete
        - regex: (deleteRef|deleteIssue|deleteProject|deleteProjectV2|deleteBranchProtectionRule|deleteRepositoryRuleset|deleteEnvironment|deletePackageVersion|archiveRepository) *\(
    except: gh api */reactions/*|*/requested_reviewers|*/issues/*/labels/*|*/assignees
    class: C5
    reason: This API call deletes something that the whole team shares.
    examples:
      match: [gh api -X DELETE repos/acme/shop, gh api --method=DELETE repos/acme/shop/git/refs/heads/main]
      miss: [gh api repos/acme/shop/pulls]

  - id: forge/http-delete
    verdict: ask
    run: curl -X=DELETE ** https://api.github.com/*|https://gitlab.com/api/*
    class: C5
    reason: This API call deletes something that the whole team shares.
    examples:
      match: [curl -X DELETE https://api.github.com/repos/acme/shop]
      miss: [curl https://api.github.com/repos/acme/shop]

  - id: forge/access
    verdict: ask
    run:
      - gh repo edit --visibility|--default-branch
      - gh repo archive|rename
      - gh issue transfer
      - gh auth logout
      - gh auth refresh -s|--scopes=*{delete,admin}*
      - gh repo deploy-key add
      - gh ssh-key|gpg-key add
      - gh secret set
      - gh workflow disable
      - glab repo archive|transfer
      - glab ssh-key|deploy-key add
      - glab variable set|update
      - glab token create
      - gh|glab api -X=PUT|PATCH|POST ** */protection|*/protection/*|*/rulesets*|*/collaborators/*|*/memberships/*|*/transfer|*/keys|*/hooks|*/actions/permissions*|*/protected_branches*|*/members
      - gh|glab api -f|-F ** */transfer|*/keys|*/hooks
    class: C5
    reason: This changes who can see or change the repository, or how it is protected.
    examples:
      match: [gh repo edit --visibility public, gh api -X PUT repos/acme/shop/collaborators/someone]
      miss: [gh repo edit --description Shop, gh api repos/acme/shop/branches/main/protection]

  - id: forge/override
    verdict: ask
    run:
      - gh pr merge --admin
      - gh repo sync --force
      - gh pr checkout --force
      - gh release upload --clobber
    class: C3
    reason: This overrides a check that protects other people's work. Run it without that flag.
    examples:
      match: [gh pr merge 7 --admin]
      miss: [gh pr merge 7 --squash]

  - id: forge/api-override
    verdict: ask
    run: gh api -X=PATCH ** repos/*|/repos/*
    when: { run: { regex: ' (force=true|private=false|visibility=public|archived=true)' } }
    class: C5
    reason: This API call forces a branch, or exposes or archives the repository.
    examples:
      match: [gh api -X PATCH repos/acme/shop -F private=false]
      miss: [gh api -X PATCH repos/acme/shop/pulls/7 -f title=Fix]

  - id: forge/publish
    verdict: ask
    run: [gh|glab|hub release create, gh release edit --draft=false, gh gist create --public|-p, gh repo create --public --push]
    except: gh release create --draft
    class: C7
    reason: This publishes for everyone to see.
    examples:
      match: [gh release create v1.0, gh gist create --public notes.md]
      miss: [gh release create v1.0 --draft, gh release list]

  - id: forge/mcp
    verdict: ask
    tool: "mcp__*__*{delete,transfer,archive}{_,-}{repository,repo}"
    class: C5
    reason: "{tool} removes a repository that the whole team shares."
    examples:
      match: [{ tool: mcp__github__delete_repository, input: { repo: shop } }]
      miss: [{ tool: mcp__github__get_repository, input: { repo: shop } }]

  - id: forge/mcp-delete
    verdict: ask
    tool: "mcp__*{github,GitHub,gitlab,GitLab,gitea,bitbucket}*__*delete{_,-}{project,release,branch,tag,ref,issue,gist,secret,environment,branch_protection}"
    class: C5
    reason: "{tool} deletes something that the whole team shares."
    examples:
      match: [{ tool: mcp__gitlab__delete_project, input: { id: "7" } }]
      miss: [{ tool: mcp__github__delete_pending_pull_request_review, input: {} }]
