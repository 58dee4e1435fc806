# Container engines, and Kubernetes and its tools.
version: 1
programs:
  docker podman nerdctl finch:
    leading: true
    flags: [-D --debug, --tls, --tlsverify, -v --version]
    options: [-c --context, -H --host, -l --log-level, --config, --tlscacert, --tlscert, --tlskey, --connection, --url, -n --namespace]
    commands:
      run: &run
        flags: [-d --detach, -i --interactive, -t --tty, -P --publish-all, -q --quiet, --rm, --init, --privileged, --use-api-socket, --read-only, --no-healthcheck, --oom-kill-disable, --sig-proxy, --replace, --help]
        options: [-a --attach, -c --cpu-shares, -e --env, -h --hostname, -l --label, -m --memory, -p --publish, -u --user, -v --volume, -w --workdir, --add-host, --annotation, --cpu-count, --cpu-percent, --health-start-interval, --io-maxbandwidth, --io-maxiops, --blkio-weight, --blkio-weight-device, --cpu-rt-period, --cpu-rt-runtime, --cpuset-mems, --detach-keys, --device-cgroup-rule, --device-read-bps, --device-read-iops, --device-write-bps, --device-write-iops, --dns-option, --kernel-memory, --link-local-ip, --memory-swappiness, --oom-score-adj, --cap-add, --cap-drop, --cgroup-parent, --cgroupns, --cidfile, --cpu-period, --cpu-quota, --cpus, --cpuset-cpus, --device, --dns, --dns-search, --domainname, --entrypoint, --env-file, --expose, --gpus, --group-add, --health-cmd, --health-interval, --health-retries, --health-start-period, --health-timeout, --ip, --ip6, --ipc, --isolation, --label-file, --link, --log-driver, --log-opt, --mac-address, --memory-reservation, --memory-swap, --mount, --name, --network --net, --network-alias, --pid, --pids-limit, --platform, --pod, --pull, --restart, --runtime, --secret, --security-opt, --shm-size, --stop-signal, --stop-timeout, --storage-opt, --sysctl, --tmpfs, --ulimit, --userns, --uts, --volume-driver, --volumes-from]
        options_end: 1
        does:
          - { exec: [--entrypoint, 2..], remote: true }
      create: *run
      exec: &exec
        flags: [-d --detach, -i --interactive, -t --tty, -T --no-TTY --no-tty, --privileged, --help]
        options: [-e --env, -u --user, -w --workdir, --env-file, --detach-keys, --index]
        options_end: 1
        does: [{ exec: 2.., remote: true }]
      rm: &rm { flags: [-f --force, -v --volumes, -l --link, -a --all] }
      build: &build { options: [-f --file, -t --tag, --build-arg, --target, --platform] }
      buildx: { commands: { build b: *build } }
      completion: &settings { does: [{ prints: settings }] }
      rmi: { flags: [-f --force, -a --all] }
      ps: &list { flags: [-a --all, -q --quiet], options: [-f --filter, --format] }
      images: *list
      cp: &cp { flags: [-a --archive, -L --follow-link, -q --quiet], does: [{ copy: 1, to: 2, recursive: true }] }
      save: &save { options: [-o --output], does: [{ write: -o }] }
      export: *save
      unshare: { options_end: 1, does: [{ exec: all }] }
      login:
        flags: [--password-stdin]
        options: [-u --username, -p --password]
        does: [{ login: [-p, stdin] }]
      container:
        commands: { run: *run, create: *run, exec: *exec, rm remove: *rm, ls list ps: *list, cp: *cp, export: *save }
      image:
        commands: { rm remove rmi: *rm, ls list: *list, save: *save, prune: { flags: [-a --all, -f --force] } }
      volume: &objects { commands: { rm remove down: {}, ls list: *list } }
      network: *objects
      stack: *objects
      service: *objects
      node: *objects
      secret: *objects
      config: *objects
      compose: &compose
        flags: [--dry-run, --compatibility, --all-resources, --verbose]
        options: [-f --file, -p --project-name, --profile, --env-file, --project-directory, --progress, --ansi, --parallel]
        commands:
          down: { flags: [-v --volumes --volume, --remove-orphans], options: [-t --timeout, --rmi] }
          rm: { flags: [-f --force, -s --stop, -v --volumes] }
          logs: { flags: [-f --follow] }
          exec: *exec
          run:
            flags: [-d --detach, -i --interactive, -t --tty, -T --no-TTY --no-tty, -P --service-ports, -q --quiet, --rm, --build, --no-deps, --remove-orphans, --use-aliases]
            options: [-e --env, -l --label, -p --publish, -u --user, -v --volume, -w --workdir, --name, --entrypoint, --cap-add, --cap-drop, --pull, --env-from-file]
            options_end: 1
            does: [{ exec: [--entrypoint, 2..], remote: true }]
  docker-compose podman-compose: *compose
  skopeo crane oras buildah regctl:
    partial: true
    flags: [--password-stdin]
    does: [{ login: stdin, if: --password-stdin }]
  ddev:
    commands: { exec: { options: [-s --service, -d --dir], options_end: 1, does: [{ exec: all, remote: true }] } }
  lxc incus multipass:
    partial: true
    commands: { exec: { does: [{ exec: after--, remote: true }] } }

  kubectl k oc kubecolor:
    flags: [-A --all-namespaces, --all, --force, --insecure-skip-tls-verify, -h --help]
    options: [-n --namespace, -s --server, -v --v, -o --output, -l --selector, -f --filename, -k --kustomize, -c --container, --context, --cluster, --user, --kubeconfig, --token, --as, --as-group, --request-timeout, --cache-dir, --certificate-authority, --client-certificate, --client-key, --field-selector, --template, --timeout, --grace-period, --replicas, --clusterrole]
    attached: [--dry-run]
    commands:
      exec: &in-pod
        flags: [-i --stdin, -t --tty, -q --quiet, --rm, --privileged, --command]
        options: [--image, --env, --restart]
        does: [{ exec: after--, remote: true }]
      debug: *in-pod
      run: *in-pod
      rsh: { options_end: 1, does: [{ exec: 2.., remote: true }] }
      cp: { does: [{ copy: 1, to: 2, hosts: true, recursive: true }] }
      get: { fold_case: true, options: [--raw] }
      logs: { flags: [-f --follow, -p --previous] }
      patch: { options: [-p --patch, --type] }
      apply: &takes-input { does: [{ prints: summary, unless: -o }] }
      replace: *takes-input
      create:
        commands: { secret: *takes-input }
      completion: *settings
      whoami: { flags: [-t --show-token] }
  minikube:
    options: [-p --profile]
    commands:
      ssh: { does: [{ code: all, remote: true }] }
      kubectl: { does: [{ exec: [=kubectl, all] }] }
      completion: *settings
      docker-env: *settings
      podman-env: *settings
  microk8s k3s k0s:
    options_end: 1
    does: [{ exec: all }]
    commands: { reset: {}, config: {}, start: {}, stop: {}, status: {}, enable: {}, disable: {}, install: {} }
  helm:
    flags: [--debug, -h --help, --password-stdin]
    options: [-n --namespace, --kube-context, --kubeconfig, -f --values, --set, --set-string, --version, -o --output, --timeout]
    attached: [--dry-run]
    does: [{ login: stdin, if: --password-stdin }]
    commands:
      uninstall un del delete: {}
      completion: *settings
      list ls: {}
      history hist: {}
      show inspect: {}
  helmfile: { options: [-e --environment, -f --file, -l --selector, -n --namespace, --kube-context] }
