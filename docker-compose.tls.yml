# NATS and Redis speak only TLS, with the files in ./tls, and are published for
# workers on other hosts at the address DOCSLUICE_BUS_ADDRESS.
#
#   docker-compose -f docker-compose.yml -f docker-compose.tls.yml up -d

services:
  setup:
    environment:
      DOCSLUICE_TLS: "true"

  nats:
    networks: [bus, hosts]
    ports: ["${DOCSLUICE_BUS_ADDRESS:-127.0.0.1}:${DOCSLUICE_NATS_PORT:-4222}:4222"]

  redis:
    networks: [bus, hosts]
    ports: ["${DOCSLUICE_BUS_ADDRESS:-127.0.0.1}:${DOCSLUICE_REDIS_PORT:-6379}:6379"]

networks:
  hosts:
    driver_opts: {com.docker.network.bridge.enable_ip_masquerade: "false"}
