# The sample game server. Its build context is the top of the repository.
ARG BASE=debian:12-slim

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends python3 python3-msgpack \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/*
COPY client/sdk/python/hearsay /game/hearsay
COPY docs/deploy/game/game.py /game/
USER 65534:65534
CMD ["python3", "-u", "/game/game.py"]
