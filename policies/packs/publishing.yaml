version: 1
description: Publishing packages, images and releases, withdrawing them, changing who owns them, and showing a registry's token.
rules:
  - id: publish/help
    verdict: pass
    run:
      - npm|pnpm|yarn|bun|deno|jsr|lerna|cargo|uv|poetry|pdm|hatch|flit|twine|maturin|gem|dotnet|nuget|mvn|mvnw|gradle|gradlew|dart|flutter|pod|helm|docker|podman|vsce|ovsx|goreleaser|semantic-release|release-it|np|eas --help
      - npm|pnpm|yarn|bun|deno|cargo|uv|poetry|pdm|hatch|flit|twine|gem|dotnet|helm|vsce|goreleaser -h
      - npm|pnpm publish|unpublish --dry-run # their other commands ignore the flag
      - bun|deno|jsr|cargo|uv|poetry|dart|flutter|mix|gradle|gradlew|semantic-release|release-it|nx|release-plz|swift --dry-run
      - yarn npm publish --dry-run # Yarn 1's own `publish` has no dry run
      - dart|flutter pub publish -n
      - gradle|gradlew -m
      - semantic-release|release-it -d
      - np --preview|--no-publish
      - goreleaser --snapshot|--skip-publish
      - goreleaser --skip=*publish*
    class: C0
    reason: Help and dry runs publish nothing.
    examples:
      match: [cargo publish --dry-run, npm publish --help]
      miss: [npm publish --dry-run=false, yarn publish --dry-run]

  - id: publish/package
    verdict: ask
    run:
      - npm|pnpm|yarn|bun|deno|jsr|lerna|changeset|changesets|cargo|uv|poetry|pdm|hatch|flit|rye|maturin|vsce|ovsx|wasm-pack|rush|pkg-pr-new|expo|sam publish
      - yarn npm publish
      - pnpm recursive publish
      - semantic-release|release-it|np
      - nx release
      - cargo release --execute
      - cargo workspaces|ws publish
      - release-plz release
      - twine|maturin|anaconda|cabal|stack|conan|luarocks|devpi upload
      - python ** setup.py ** upload
      - gem|nuget|choco|buf push
      - rake release
      - dotnet nuget push
      - mvn|mvnw ** deploy|deploy:*|release:perform|nexus-staging:release|jib:build
      - gradle|gradlew ** publish|*:publish|publishPlugins|publishTo*|*:publishTo*|publish*Repository|publishAndRelease*|closeAndRelease*|uploadArchives|jib
      - sbt ** publish|+publish|publishSigned|+publishSigned|ci-release|sonatypeRelease|sonatypeBundleRelease
      - lein deploy
      - mix hex.publish
      - gleam publish
      - rebar3 hex publish
      - dart|flutter pub publish
      - pod trunk|repo push
      - swift package-registry publish
      - ansible-galaxy collection publish
      - goreleaser release
      - publish-module|publish-psresource|dput
      - snapcraft upload|release
      - eas submit|update
      - fastlane deliver|pilot|supply|release|upload_to_*
    except: ["gradle|gradlew publishToMavenLocal|*:publishToMavenLocal", nx release version|changelog|plan, semantic-release|release-it|np --version]
    class: C7
    reason: A published version is public and can't be taken back.
    instead: Try it with a dry run.
    examples:
      match: [npm publish, cargo publish -p demur, twine upload dist/x.whl]
      miss: [npm pack, cargo package, dotnet publish, ./gradlew publishToMavenLocal]

  - id: publish/image
    verdict: ask
    run:
      - docker|podman|nerdctl|finch|buildah|docker-compose|helm|oras|crane push
      - docker|podman|nerdctl|finch image|manifest|compose push
      - docker|docker-compose ** build|bake --push
      - skopeo copy|sync ** docker://* docker://*
      - docker ** build --output|-o=type=registry*|type=image*push=true*
      - helm cm-push
    except: ["docker|podman push localhost:*|localhost/*|127.0.0.1:*"]
    class: C7
    reason: This publishes an image or chart that others may pull and deploy.
    instead: Build it locally.
    examples:
      match: [docker push acme/shop:latest, docker buildx build --push -t acme/shop .]
      miss: [docker build -t acme/shop ., "docker push localhost:5000/shop"]

  - id: publish/withdraw
    verdict: ask
    run:
      - npm|pnpm|vsce unpublish|deprecate
      - vsce delete-publisher
      - eas update:delete|branch:delete|channel:delete
      - npm|pnpm dist-tag add|set|rm|remove
      - yarn tag add|remove|rm
      - yarn npm tag add|remove
      - cargo|gem yank
      - dotnet nuget delete
      - nuget|skopeo|crane delete
      - oras manifest|blob delete
      - pod trunk delete|deprecate
      - mix hex.retire
      - anaconda remove
    class: C7
    reason: This changes or withdraws a version that others depend on.
    examples:
      match: [npm unpublish shop@1.0.0, cargo yank --version 1.0.0]
      miss: [npm dist-tag ls, npm uninstall shop]

  - id: publish/owners
    verdict: ask
    run:
      - npm|pnpm|yarn owner add|rm|remove
      - npm access set|grant|revoke|public|restricted
      - npm|yarn team|org add|set|rm|remove|destroy
      - npm token revoke
      - cargo|gem owner --add|--remove
      - pod trunk add-owner|remove-owner
      - mix hex.owner add|remove|transfer
    class: C7
    reason: This changes who may publish or read a package.
    examples:
      match: [npm owner add someone shop, cargo owner --remove someone]
      miss: [npm owner ls shop, cargo owner --list]

  - id: publish/show-token
    verdict: deny
    run:
      - npm token create
      - npm|pnpm|yarn config get ** *_authToken|*_auth|*_password|*npmAuthToken
      - npm|pnpm get ** *_authToken|*_auth|*_password
      - yarn config --no-redacted
      - uv auth token
    when: { to: [screen, network] }
    class: C6
    reason: This shows a registry's token. The package manager uses it without showing it; `npm whoami` tests it.
    examples:
      match: ["npm config get //registry.npmjs.org/:_authToken"]
      miss: [npm config get registry]
