# Gives each shard a lasting name, such as shard-0.shards, for tools and for Prometheus.
apiVersion: v1
kind: Service
metadata:
  name: shards
spec:
  clusterIP: None
  # A shard that is in trouble is the one whose metrics matter.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: shard
  ports:
    - {name: hearsay, port: 7433, targetPort: 7433}
    - {name: hearsay-http, port: 7434, targetPort: 7434}
