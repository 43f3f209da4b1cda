# Three nodes behind nginx, on one machine. See docs/cluster.md.
name: moonhall

x-node: &node
  build: ../..
  restart: unless-stopped
  environment:
    MOONHALL_DATA: postgres://moonhall@postgres/moonhall?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose one, in the environment or in .env}
    MOONHALL_NATS: nats://moonhall:${NATS_PASSWORD:?choose one, of letters and digits}@nats:4222
    MOONHALL_TRUSTED_PROXIES: 172.28.0.250/32
  # To serve your own games in place of the examples:
  # command: [serve, /games]
  # volumes: ["./games:/games:ro"]
  networks:
    services:
    front: { aliases: [node] }
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }

services:
  node1: { <<: *node, hostname: node1 }
  node2: { <<: *node, hostname: node2 }
  node3: { <<: *node, hostname: node3 }

  balancer:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["127.0.0.1:8080:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks:
      front: { ipv4_address: 172.28.0.250 }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: moonhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["store:/var/lib/postgresql/data"]
    networks: [services]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, moonhall]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.10
    restart: unless-stopped
    command: [--user, moonhall, --pass, "${NATS_PASSWORD}"]
    networks: [services]

networks:
  front:
    ipam:
      config: [{ subnet: 172.28.0.0/24 }]
  # Nothing outside reaches the two services, which is why they go without TLS here.
  services:
    internal: true

volumes:
  store:
