ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY run CMakeLists.txt ./
COPY proto proto
COPY store store
COPY server server
COPY client client
RUN ./run build && strip build/bin/hearsayd build/bin/hearsay

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
        libuv1 libmsgpackc2 libsqlite3-0 libjansson4 libxxhash0 libutf8proc2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 7433 hearsay \
    && install -d -o hearsay /data
COPY --from=build /src/build/bin/hearsayd /src/build/bin/hearsay /usr/local/bin/
USER 7433
# Other machines can reach this address, so the daemon needs HEARSAY_TOKEN_FILE to start.
ENV HEARSAY_DATA=/data HEARSAY_LISTEN=0.0.0.0:7433
VOLUME /data
EXPOSE 7433
CMD ["hearsayd"]
