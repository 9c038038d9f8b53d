# Three nodes behind nginx, on port 7076. See docs/cluster.md.
#
#   (umask 077; echo CARDROOM_PASSWORD=$(openssl rand -hex 16) >> deploy/.env)
#   docker compose -f deploy/compose.yaml up --build
#
# Keep that password: PostgreSQL stores it the first time. It goes into URLs, so use only letters and digits.
# It is for PostgreSQL and NATS. The password that players type, if you want one, is CARDROOM_ROOM_PASSWORD.

name: cardroom

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    CARDROOM_DATABASE: postgres://cardroom:${CARDROOM_PASSWORD:?set CARDROOM_PASSWORD}@postgres/cardroom
    CARDROOM_NATS: nats://${CARDROOM_PASSWORD}@nats
    # No node publishes a port, so only nginx can reach one, from whichever private range Docker gave it.
    CARDROOM_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    CARDROOM_ADMIN_SECRET: ${CARDROOM_ADMIN_SECRET:-}
    CARDROOM_PASSWORD: ${CARDROOM_ROOM_PASSWORD:-}
    CARDROOM_PUBLIC_URL: ${CARDROOM_PUBLIC_URL:-}
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started

services:
  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardroom
      POSTGRES_PASSWORD: ${CARDROOM_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardroom]
      interval: 2s
      retries: 30

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--auth, "${CARDROOM_PASSWORD}"]

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports:
      - 7076:7076
    # The most that worker_rlimit_nofile in nginx-main.conf can be.
    ulimits:
      nofile: 65536
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on: [node1, node2, node3]

volumes:
  postgres:
