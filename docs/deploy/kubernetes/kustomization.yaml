apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - service.yaml
  - shards.yaml
configMapGenerator:
  - name: hearsay-rules
    files: [rules.yaml]
    options:
      disableNameSuffixHash: true # so that new rules restart no game
# Give each a `newName` that your cluster can pull.
images:
  - name: hearsay
    newTag: 0.2.0
  - name: hearsay-sample-game
    newTag: 0.2.0
