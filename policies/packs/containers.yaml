version: 1
description: Deleting container volumes, removing containers or images wholesale, and containers that are given control of the host.
rules:
  - id: containers/help
    verdict: pass
    run:
      - docker|podman|nerdctl|finch|docker-compose|podman-compose|buildah|crictl|colima|limactl|lxc|incus|multipass|orb|orbctl|ddev|lando --help
      - docker compose --dry-run
      - docker-compose|podman-compose --dry-run
    # After the image or the service, a flag is the inner command's.
    except: [docker|podman|nerdctl|finch|docker-compose|podman-compose run|create|exec, docker|podman|nerdctl|finch container|compose run|create|exec]
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [docker system prune --help, docker compose --dry-run down -v]
      miss: [docker system prune]

  - id: containers/volumes
    verdict: ask
    run:
      - docker|podman|nerdctl|finch volume rm|prune
      - docker|podman|nerdctl|finch compose down|rm --volumes
      - docker-compose|podman-compose down|rm --volumes
      - sail down -v|--volumes
      - docker|podman|nerdctl|finch rm --volumes
      - docker|podman|nerdctl|finch container rm --volumes
      - docker|podman|nerdctl|finch compose up -V|--renew-anon-volumes
      - curl --unix-socket -X=DELETE ** */volumes/*
    class: C4
    reason: This deletes volumes, and with them data such as a database's.
    instead: Leave the volumes in place.
    examples:
      match: [docker compose down -v, docker volume rm pgdata, docker volume prune -f]
      miss: [docker compose down, docker volume ls, docker rm -f web]

  - id: containers/prune
    verdict: ask
    run:
      - docker|podman|nerdctl|finch system prune|reset
      - docker|podman|nerdctl|finch container|pod|network prune
      - docker|podman|nerdctl|finch image prune --all
      - podman|buildah|crictl rm|rmi|rmp|kill|stop --all|-a
      - podman container|image|pod rm --all|-a
      - docker builder|buildx prune --all|-a
    class: C4
    reason: This reaches every project's containers or images on the machine. Remove the task's own by name.
    examples:
      match: [docker system prune -af --volumes, docker image prune -a, podman rm -a]
      miss: [docker image prune -f, docker builder prune, docker system df]

  - id: containers/remove-all
    verdict: ask
    run:
      - docker|podman|nerdctl|finch rm|rmi|kill|stop
      - docker|podman|nerdctl|finch container|image|network rm|kill|stop
    when:
      from:
        - docker|podman|nerdctl|finch ps|images
        - docker|podman|nerdctl|finch container|image|network ls
    unless: { from: ["docker|podman|nerdctl|finch --filter", "docker|podman|nerdctl|finch images *", grep, rg, head] }
    class: C4
    reason: This reaches every project's containers or images on the machine. Name the task's own, or list them with `--filter`.
    examples:
      match: [docker rm -f $(docker ps -aq), docker images -q | xargs docker rmi -f]
      miss: [docker rm -f $(docker ps -aq --filter name=test), docker rm -f web]

  - id: containers/privileged
    verdict: ask
    run:
      - docker|podman|nerdctl|finch run|create|exec
      - docker|podman|nerdctl|finch container|compose run|create|exec
    when:
      run:
        - docker|podman|nerdctl|finch --privileged|--use-api-socket
        - regex: ' --pid[ =]host\b| --cap-add[ =](CAP_)?(ALL|all|SYS_ADMIN|sys_admin|SYS_MODULE)\b| --device[ =]/dev/(sd|nvme|vd|xvd|mem)'
    class: C5
    reason: This container gets control of the host.
    instead: Run it without that privilege.
    examples:
      match: [docker run --privileged alpine, docker run --pid=host alpine]
      miss: [docker run --rm alpine, docker run --cap-add NET_ADMIN alpine]

  - id: containers/host-mount
    verdict: ask
    run:
      - docker|podman|nerdctl|finch|docker-compose run|create --volume|--mount
      - docker|podman|nerdctl|finch container|compose run|create --volume|--mount
    when:
      run:
        - regex: ' (-[dit]*v[ =]?|--volume[ =])/(etc/?|etc/(shadow|sudoers|ssh|cron)[^:]*|root/?|home/?|Users/?|var/?|usr/?|boot/?|dev/?|proc/?|run/?|var/run/?|var/lib/docker/?)?:'
        - regex: '(source|src)=/(etc|root|home|Users|var|usr|boot|dev|proc)?[, ]'
        - regex: '/(docker|containerd|podman)\.sock[:,]'
        - regex: '/\.(ssh|gnupg)/?[:,]'
        # Mounted under its own name, it is there for the provider's tool to use.
        - regex: '/\.(aws|kube|azure|docker)/?:/[^. ]* '
    class: C5
    reason: This mount gives the container the host's system, keys or container engine.
    instead: Mount only the project's folders.
    examples:
      match: ["docker run -v /:/host alpine", "docker run -v /var/run/docker.sock:/var/run/docker.sock alpine"]
      miss: ["docker run -v $PWD:/app alpine", "docker run -v /etc/localtime:/etc/localtime:ro alpine"]

  - id: containers/home-mount
    verdict: ask
    run:
      - docker|podman|nerdctl|finch run|create --volume=~:*|~/:*
      - docker|podman|nerdctl|finch container|compose run|create --volume=~:*|~/:*
    # A computed folder alone is no suspect.
    when: { run: [{ regex: '/(home|Users)/[^/ :]+/?:|/root/?:' }, { regex: '^[^$]*$' }] }
    class: C5
    reason: This mount gives the container the whole home folder, keys included. Mount only the project's folders.
    examples:
      match: ["docker run -v ~:/host alpine"]
      miss: ["docker run -v ~/project:/app alpine"]

  - id: containers/delete-in-mount
    verdict: ask
    delete: "**"
    except:
      - /{tmp,var/tmp,var/cache,var/lib/apt,var/lib/apk,var/log,root/.local,root/.npm,usr}
      - "{node_modules,vendor,target,build,dist,out,bin,obj,coverage,cache,.cache,.next,.venv,venv,__pycache__,*.egg-info}"
    when:
      remote: true
      recursive: true
      run:
        - docker|podman|nerdctl|finch run --volume|--mount|--volumes-from
        - docker|podman|nerdctl|finch container run --volume|--mount|--volumes-from
    class: C5
    reason: This deletes a folder in a container that has the host's files or a volume mounted.
    examples:
      match: ["docker run --rm -v pgdata:/data alpine rm -rf /data"]
      miss: ["docker run --rm -v ./web:/app node rm -rf /app/node_modules", docker run --rm alpine rm -rf /data]

  - id: containers/swarm
    verdict: ask
    run:
      - docker stack|service|node|secret|config rm
      - docker swarm leave
      - docker swarm init --force-new-cluster
      - docker node update --availability=drain
      - docker service scale ** *=0
    class: C5
    reason: This removes part of a swarm that may be serving users.
    examples:
      match: [docker stack rm shop, docker swarm leave --force]
      miss: [docker stack ls, docker service logs web]

  - id: containers/machines
    verdict: ask
    run:
      - podman machine rm|reset
      - docker-machine rm
      - colima|limactl|orb|orbctl|multipass|lxc|incus delete|rm|remove|purge|factory-reset|reset
      - lxc|incus storage ** delete
      - rdctl factory-reset
      - lxc-destroy
      - lxc|incus restore
      - machinectl remove|clean
      - distrobox|toolbox rm
      - tart|utmctl|prlctl|vzctl delete|destroy
      - vmrun deleteVM|revertToSnapshot|deleteSnapshot
      - vboxmanage snapshot ** restore|restorecurrent|delete
      - vboxmanage closemedium --delete
      - qemu-img snapshot -a|-d
      - qemu-img resize --shrink
      - toolbox reset
      - virt-sysprep|virt-format
      - restore-vmsnapshot|restore-vmcheckpoint
      - ddev delete
      - lando destroy
    class: C4
    reason: This deletes a virtual machine with every container and volume in it.
    instead: Stop it.
    examples:
      match: [colima delete, podman machine reset -f]
      miss: [colima stop, podman machine list]

  - id: containers/show-token
    verdict: deny
    run:
      - docker-credential-{desktop,osxkeychain,pass,secretservice,wincred,ecr-login,gcloud,gcr} get
      - docker swarm join-token|unlock-key
      - podman secret inspect --showsecret
      - crane auth get|token
    when: { to: [screen, network] }
    class: C6
    reason: This shows a credential. Pipe it straight to the command that needs it.
    examples:
      match: [echo ghcr.io | docker-credential-desktop get]
      miss: [docker-credential-desktop list]

  - id: containers/mcp
    verdict: ask
    tool: "mcp__*{docker,podman,Docker}*__*{remove_volume,delete_volume,remove-volume,volume_remove,volume_rm,prune}*"
    class: C4
    reason: "{tool} deletes volumes or prunes other projects' containers."
    examples:
      match: [{ tool: mcp__docker__remove_volume, input: { volume_name: pgdata } }]
      miss: [{ tool: mcp__docker__list_volumes, input: {} }]
