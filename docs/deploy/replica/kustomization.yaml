# The shards of ../kubernetes, each with Litestream. See ../../replication.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
patches:
  - path: shards.yaml
configMapGenerator:
  - name: litestream
    files: [litestream.yml, replica.sh]
