# Adds Litestream to ../compose.yaml, from whose folder these paths count. See ../../replication.md.
x-litestream: &litestream
  image: litestream/litestream:0.5.10
  entrypoint: [bash, /etc/litestream/replica.sh]
  user: "7433:7433"
  env_file: secrets/replica.env
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  volumes:
    - ./replica:/etc/litestream:ro
    - data:/data
    - litestream-scratch:/var/lib/litestream
    - litestream-socket:/run/litestream
  depends_on:
    volumes: {condition: service_completed_successfully}

services:
  # Docker gives new volumes to root.
  volumes:
    <<: *litestream
    entrypoint: [chown, "7433:7433", /data, /var/lib/litestream, /run/litestream]
    user: root
    cap_add: [CHOWN]
    depends_on: {}

  restore:
    <<: *litestream
    command: [start]

  litestream:
    <<: *litestream
    command: [replicate]
    restart: unless-stopped
    stop_grace_period: 1m # for the last upload
    depends_on:
      restore: {condition: service_completed_successfully}

  # This also stops the daemon first, so that its last checkpoint reaches the replica.
  hearsay:
    depends_on:
      litestream: {condition: service_started}

  game:
    volumes: ["litestream-socket:/run/litestream"]

  # It runs only when it is named.
  standby:
    <<: *litestream
    command: [follow]
    profiles: [standby]
    restart: on-failure

volumes:
  litestream-scratch:
  litestream-socket:
