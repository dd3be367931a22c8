ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN ./run package

FROM ${BASE}
COPY --from=build /src/build/packages/hearsay_*.deb /tmp/
# A fixed number, so that a volume stays the daemon's from one image to the next.
RUN groupadd --gid 7433 hearsay \
    && useradd --uid 7433 --gid 7433 --home-dir /data --shell /usr/sbin/nologin hearsay \
    && install -d -o hearsay -g hearsay /data \
    && apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends /tmp/hearsay_*.deb \
    && apt-get clean \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 7433:7433
# Other machines can reach these addresses, so the daemon needs HEARSAY_TOKEN_FILE to start.
ENV HEARSAY_DATA=/data HEARSAY_LISTEN=0.0.0.0:7433 HEARSAY_HTTP=0.0.0.0:7434
# `hearsay import` needs somewhere to write when the root file system is read-only.
ENV TMPDIR=/data
VOLUME /data
EXPOSE 7433 7434
HEALTHCHECK --interval=5s --timeout=5s --start-period=10m CMD ["hearsayd", "--health"]
CMD ["hearsayd"]
