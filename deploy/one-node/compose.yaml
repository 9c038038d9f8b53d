# One server that gets its own certificate, built from this checkout. See docs/docker.md.
#
# Put CARDROOM_DOMAIN, CARDROOM_PASSWORD and CARDROOM_ADMIN_SECRET in a file .env in this folder, and here run:
#
#   docker compose up --build --detach

name: cardroom-one-node

services:
  cardroom:
    build: ../..
    restart: unless-stopped
    environment:
      CARDROOM_DOMAIN: ${CARDROOM_DOMAIN:?set CARDROOM_DOMAIN to a name that leads to this machine}
      CARDROOM_PASSWORD: ${CARDROOM_PASSWORD?set CARDROOM_PASSWORD, or make it empty to let anyone in}
      CARDROOM_ADMIN_SECRET: ${CARDROOM_ADMIN_SECRET:-}
      CARDROOM_ACME_DIRECTORY: ${CARDROOM_ACME_DIRECTORY:-}
      # The same inside as outside, so that the address in the log is the one to open.
      PORT: 443
    ports:
      - 80:80
      - 443:443
    volumes:
      - data:/data
    ulimits:
      nofile: 131072
    # Lets a user who is not root have those ports, in this container alone.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    read_only: true
    tmpfs: [/tmp]

volumes:
  data:
