version: 1
description: Deleting Kubernetes resources, releases and clusters, taking workloads or nodes out of service, and showing a cluster's secrets.
rules:
  - id: k8s/help
    verdict: pass
    run: kubectl|k|oc|kubecolor|helm|helmfile|kind|k3d|minikube|microk8s|kubeadm|kops|eksctl|talosctl|argocd|flux|istioctl|velero|skaffold|tilt|kapp|clusterctl|argo|linkerd|cilium --help|-h
    class: C0
    reason: Help changes nothing.
    examples:
      match: [kubectl delete --help]
      miss: [kubectl delete pod web]

  - id: k8s/show-secret
    verdict: deny
    run:
      - kubectl|k|oc|kubecolor get ** secret|secrets|secret/*|secrets/*|secret.*|secrets.*|secret,*|secrets,*|*,secret|*,secrets|*,secrets,*|*,secret,* --output=yaml|json|kyaml|*.data*|*.stringData*
      - kubectl|k|oc|kubecolor get ** secret|secrets|secret/*|secrets/* --template=*.data*
      - kubectl|k|oc|kubecolor get --raw=*/secrets*
      - kubectl|k|oc|kubecolor config view --raw|--flatten
      - kubectl|k|oc|kubecolor create token
      - kubectl view-secret *
      - oc whoami --show-token
      - oc extract secret/* --to=-
      - oc sa|serviceaccounts get-token|new-token
      - kind get kubeconfig
      - k3d kubeconfig get
      - microk8s config
      - kubeadm token create|list
      - argocd account generate-token
      - argocd admin initial-password
      - argo auth token
    when: { to: [screen, network] }
    unless: { into: ["jq|yq *keys*|*.metadata.name"] }
    class: C6
    reason: This shows a cluster's secret or credential. `kubectl describe secret` lists the keys without their values.
    examples:
      match: [kubectl get secret db -o yaml, kubectl config view --raw]
      miss: [kubectl get secrets, kubectl describe secret db, kubectl config view]

  - id: k8s/dry-run
    verdict: pass
    run: kubectl|k|oc|kubecolor|helm|kubeadm|istioctl|flux|argocd --dry-run
    class: C0
    reason: A dry run changes nothing.
    examples:
      match: [kubectl delete pod web --dry-run=client]
      miss: [kubectl delete pod web --dry-run=none]

  - id: k8s/local
    verdict: pass
    run: [kubectl|k|oc|kubecolor delete|apply|replace|patch|drain|cordon|taint|scale|rollout, helm uninstall|rollback|upgrade, helmfile destroy|delete, skaffold|flux delete]
    when: { target: "{kind-*,k3d-*,minikube,docker-desktop,docker-for-desktop,rancher-desktop,orbstack,colima,colima-*,microk8s}" }
    class: C4
    reason: A cluster on this machine can be made again.
    examples:
      match: [kubectl --context kind-dev delete pod web, { command: helm uninstall web, target: minikube }]
      miss: [kubectl --context staging delete pod web]

  - id: k8s/delete
    verdict: ask
    run:
      - kubectl|k|oc|kubecolor delete
      - kubectl|k|oc|kubecolor apply --prune|--force
      - kubectl|k|oc|kubecolor replace --force
      - oc adm prune --confirm
      - kubectl|k|oc|kubecolor config delete-cluster|delete-user|delete-context
    class: C5
    reason: This deletes resources from a cluster.
    instead: Preview it with `--dry-run=client`.
    examples:
      match: [kubectl delete namespace shop, kubectl --context prod -n shop delete deploy web]
      miss: [kubectl get pods, kubectl apply -f web.yaml, kubectl auth can-i delete pods]

  - id: k8s/delete-in-pod
    verdict: ask
    delete: "**"
    except: [/tmp/*, /var/tmp/*]
    when: { remote: true, recursive: true, run: kubectl|k|oc|kubecolor }
    class: C5
    reason: This deletes a folder in a pod, which may be a volume with live data.
    examples:
      match: [kubectl exec web -- rm -rf /srv/uploads]
      miss: [kubectl exec web -- rm -rf /tmp/upload]

  - id: k8s/finalizers
    verdict: ask
    run: kubectl|k|oc|kubecolor patch
    when: { run: { regex: finalizers } }
    class: C5
    reason: Without its finalizers a resource is deleted before its clean-up has run.
    instead: Find what blocks them.
    examples:
      match:
        - kubectl patch pvc data -p '{"metadata":{"finalizers":null}}'
      miss: [kubectl patch deploy web -p "$patch"]

  - id: k8s/outage
    verdict: ask
    run:
      - kubectl|k|oc|kubecolor drain|cordon
      - oc adm drain|cordon
      - kubectl|k|oc|kubecolor taint ** *:NoExecute
      - kubectl|k|oc|kubecolor scale --replicas=0
      - talosctl shutdown|reboot
    class: C5
    reason: This takes a workload or a node out of service.
    examples:
      match: [kubectl drain node-1, kubectl scale deploy web --replicas=0]
      miss: [kubectl uncordon node-1, kubectl scale deploy web --replicas=3]

  - id: k8s/cluster-admin
    verdict: ask
    run:
      - kubectl|k|oc|kubecolor create clusterrolebinding|rolebinding --clusterrole=cluster-admin
      - oc adm policy add-cluster-role-to-user|add-cluster-role-to-group cluster-admin
      - kubectl|k|oc|kubecolor run --privileged
      - kubectl|k|oc|kubecolor debug ** node/*
    class: C5
    reason: This gives control of a whole cluster or node.
    instead: Grant only what the task needs.
    examples:
      match: [kubectl create clusterrolebinding me --clusterrole=cluster-admin --user=me]
      miss: [kubectl create rolebinding me --clusterrole=view --user=me]

  - id: k8s/uninstall
    verdict: ask
    run:
      - helm uninstall|rollback
      - helm upgrade --force|--force-replace
      - helmfile destroy|delete
      - argocd app|appset|proj|cluster|repo delete|rm|delete-resource
      - argocd app sync --prune|--force|--replace
      - flux uninstall|delete
      - istioctl uninstall
      - velero uninstall|delete
      - velero backup|schedule|backup-location delete
      - skaffold|kapp|argo delete
      - kubectl|k|oc|kubecolor rollout undo
      - linkerd|cilium uninstall
      - kn service delete
    class: C5
    reason: This removes or rolls back a release, or deletes its backups.
    examples:
      match: [helm uninstall web, argocd app delete web]
      miss: [helm list, helm upgrade --install web ./chart, helm repo remove old]

  - id: k8s/cluster
    verdict: ask
    run:
      - kind|minikube|kops|eksctl|clusterctl delete
      - eksctl drain
      - k3d cluster|node delete|del|rm
      - kubeadm|talosctl|microk8s|k0s|k0sctl reset
      - k3s-uninstall.sh|k3s-killall.sh|rke2-uninstall.sh
    class: C5
    reason: This destroys a cluster or its nodes, with all that runs there.
    examples:
      match: [eksctl delete cluster --name shop, kubeadm reset -f]
      miss: [eksctl get cluster, kind create cluster]

  - id: k8s/mcp
    verdict: ask
    tool: mcp__*
    when:
      - tool: "*{kube,k8s,Kube,helm,openshift,argocd}*{delete,uninstall,drain,cleanup}*"
      - { tool: "*{kube,k8s,helm}*", input: { command: "{,kubectl *,helm *}{delete,drain,uninstall}{, *}" } }
    class: C5
    reason: "{tool} removes resources from a cluster."
    examples:
      match: [{ tool: mcp__kubernetes__kubectl_delete, input: { name: web } }]
      miss: [{ tool: mcp__kubernetes__kubectl_get, input: { name: web } }]
