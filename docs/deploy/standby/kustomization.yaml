# A standby for each shard of ../replica. Its pod stays at `follow` until it is told to take over.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../replica
nameSuffix: -standby
labels:
  - pairs: {app.kubernetes.io/name: shard-standby}
    includeSelectors: true
patches:
  - target: {kind: StatefulSet}
    patch: |
      - {op: copy, from: /spec/template/spec/initContainers/0, path: /spec/template/spec/initContainers/0}
      - {op: replace, path: /spec/template/spec/initContainers/0/name, value: follow}
      - {op: replace, path: /spec/template/spec/initContainers/0/args, value: [follow]}
      - op: add
        path: /spec/template/spec/affinity
        value:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                podAffinityTerm:
                  topologyKey: kubernetes.io/hostname
                  matchLabelKeys: [apps.kubernetes.io/pod-index]
                  labelSelector:
                    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [shard]}]
