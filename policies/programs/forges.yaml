# The command-line clients of GitHub and GitLab.
version: 1
programs:
  gh:
    flags: [-h --help, -y --yes]
    options: [-R --repo, --hostname, --json, -q --jq]
    commands:
      api:
        flags: [--paginate, --slurp, --silent, -i --include]
        options: [-X --method, -f --raw-field, -F --field, -H --header, -t --template, -p --preview, --input, --cache]
        does:
          - { fetch: "=https://api.github.com" }
          - { login: -H }
          - { read: --input }
          - { read: -F, after: "=@" }
          - { feed: [-f, -F], key: query }
      auth:
        options: [-h --hostname, -u --user]
        commands:
          login: { does: [{ login: stdin }] }
          status: { flags: [-t --show-token] }
      config: { options: [-h --host] }
      gist:
        commands:
          create new: { options: [-d --desc, -f --filename], does: [{ fetch: "=https://gist.github.com" }, { read: all }] }
      issue: &posts
        options: [-t --title, -b --body, -F --body-file, -l --label, -a --assignee, -B --base, -H --head]
        commands:
          create new: &post { does: [{ fetch: "=https://github.com" }, { read: -F }, { feed: [-t, -b] }] }
          comment: *post
          edit: *post
          review: *post
      pr: *posts
      release:
        options: [-t --title, -n --notes, -F --notes-file, --target]
        commands:
          create new: &upload { flags: [-d --draft], does: [{ fetch: "=https://github.com" }, { read: [2.., -F] }] }
          upload: *upload
          download: { flags: [--clobber], options: [-O --output, -D --dir, -p --pattern, -A --archive], does: [{ write: -O, replaces: --clobber }] }
      repo:
        options: [--visibility, -d --description]
        commands: { edit: &homepage { options: [-h --homepage] }, create new: *homepage }
      secret:
        commands:
          set: { options: [-b --body, -f --env-file, -e --env, -o --org], does: [{ login: [-b, stdin] }] }
          delete remove: {}
      extension extensions ext: {}
      completion: { does: [{ prints: settings }] }
  glab:
    partial: true
    flags: [-h --help, -y --yes]
    options: [-R --repo, --hostname]
    commands:
      api:
        options: [-X --method, -f --raw-field, -F --field, -H --header, --input]
        does: [{ fetch: "=https://gitlab.com" }, { login: -H }, { read: --input }, { read: -F, after: "=@" }]
      auth:
        options: [-h --hostname]
        commands:
          login: { does: [{ login: stdin }] }
          status: { flags: [-t --show-token] }
      config conf: { options: [-h --host] }
      snippet:
        commands:
          create new: { options: [-t --title, -d --description, -f --filename, -v --visibility], does: [{ fetch: "=https://gitlab.com" }, { read: all }] }
      repo project: {}
      variable var: { commands: { set: { does: [{ login: [all, stdin] }] } } }
      ci pipe pipeline: {}
