# Hearsay and a sample game server. ../deploy.md says how to make the two token files.
name: hearsay

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  restart: unless-stopped

services:
  hearsay:
    <<: *confined
    build: ../..
    image: hearsay:0.2.0
    environment:
      HEARSAY_TOKEN_FILE: /run/secrets/token
      HEARSAY_ADMIN_TOKEN_FILE: /run/secrets/admin-token
      HEARSAY_MAX_MEMORY: 768M
    mem_limit: 1g
    secrets: [token, admin-token]
    volumes: [data:/data]
    ports: ["127.0.0.1:7433:7433", "127.0.0.1:7434:7434"]
    stop_grace_period: 2m # for the last checkpoint
    healthcheck:
      test: hearsayd --health
      interval: 5s
      timeout: 5s
      start_period: 10m

  game:
    <<: *confined
    build:
      context: ../..
      dockerfile: docs/deploy/game/Dockerfile
    image: hearsay-sample-game:0.2.0
    environment:
      HEARSAY_CONNECT: hearsay:7433
      HEARSAY_TOKEN_FILE: /run/secrets/token
    secrets: [token]
    stop_grace_period: 15s
    # This also stops the game first, so that its last events have somewhere to go.
    depends_on:
      hearsay:
        condition: service_healthy

secrets:
  token:
    file: secrets/token
  admin-token:
    file: secrets/admin-token

volumes:
  data:
