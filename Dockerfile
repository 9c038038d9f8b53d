FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package cardroom
# The slim image trusts no authority, and --domain must check the one that it asks for a certificate. So it takes this image's.
RUN mkdir /trusted && find /etc -path /etc/ssl/certs/ca-certificates.crt -exec cp --parents {} /trusted ';'

FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin cardroom \
    && install -d -o cardroom -g cardroom -m 700 /data
COPY --from=build /src/target/release/cardroom /usr/local/bin/cardroom
COPY --from=build /trusted /
USER 10001:10001
# It listens on 0.0.0.0:7076, unless a platform sets another PORT. With --domain, set PORT=443 and publish 80 and 443.
ENV PORT=7076 CARDROOM_DATA=/data
VOLUME /data
EXPOSE 7076
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["cardroom", "health"]
ENTRYPOINT ["cardroom"]
CMD ["serve"]
