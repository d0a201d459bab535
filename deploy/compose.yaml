# A server with a name of its own, and coturn for players whose network blocks the call.
# It needs Linux and Docker Compose 2.23.1 or newer, and coturn has no TLS. Open TCP 80 and 443, and both UDP and TCP
# 8444 and 3478. Then, in this folder:
#
#   echo SHELTER_DOMAIN=game.example.org >.env
#   echo SHELTER_PUBLIC_IP=203.0.113.7 >>.env
#   echo SHELTER_TURN_SECRET=$(openssl rand -hex 24) >>.env
#   docker compose up --detach --build
#   docker compose exec shelter shelter doctor
#
# Games are kept in the volume shelter_data. To upgrade, pull and repeat `up`.

name: shelter

services:
  shelter:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      SHELTER_TURN_URL: >-
        turn:${SHELTER_DOMAIN:?put the server's name in .env}:3478?transport=udp,
        turn:${SHELTER_DOMAIN}:3478?transport=tcp
    # The numbers must be the same inside and outside, since browsers are told the inside ones.
    ports:
      - "80:80"
      - "443:443"
      - "8444:8444/udp"
      - "8444:8444"
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    networks:
      default:
        ipv4_address: 172.30.44.2
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]

  coturn:
    # Only the newest release is rebuilt with security fixes, and this tag follows it.
    image: coturn/coturn:4
    restart: unless-stopped
    # It takes a UDP port for each caller, from too wide a range to publish.
    network_mode: host
    command: ["-c", "/etc/coturn/turnserver.conf"]
    configs:
      - source: coturn
        target: /etc/coturn/turnserver.conf

configs:
  coturn:
    content: |
      realm=${SHELTER_DOMAIN}
      use-auth-secret
      static-auth-secret=${SHELTER_TURN_SECRET:?put a long random secret in .env}
      no-tls
      no-tcp-relay
      log-file=stdout
      pidfile=/tmp/turnserver.pid
      # Players may reach the game server through it, and nothing else.
      denied-peer-ip=0.0.0.0-255.255.255.255
      denied-peer-ip=::-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
      allowed-peer-ip=${SHELTER_PUBLIC_IP:?put the server's outside address in .env}
      allowed-peer-ip=172.30.44.2

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.44.0/24

volumes:
  data:
