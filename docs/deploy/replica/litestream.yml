# replica.sh sets the variables. ../../replication.md gives the figures that follow from this file.
socket: {enabled: true, path: "${REPLICA_SOCKET}", permissions: 0666}

# An erased id is gone after two snapshots. Keep `retention` between one interval and two, because
# Litestream deletes no older files while its latest snapshot is past that age.
snapshot: {interval: 6h, retention: 9h}
levels: [{interval: 30s}, {interval: 5m}, {interval: 1h}]
l0-retention: 1m
l0-retention-check-interval: 15s

dbs:
  - path: "${REPLICA_DATABASE}"
    meta-path: "${REPLICA_SCRATCH}/staged"
    monitor-interval: 250ms
    # Leave these three. The daemon pauses at this length, so that Litestream misses no commit.
    min-checkpoint-page-count: 4000
    checkpoint-interval: 0s
    truncate-page-n: 0
    replica:
      url: "${REPLICA_DATABASE_URL}"
      sync-interval: 50ms
