# Three NATS nodes, each with a copy of every stream. Any one may stop.
#
#   docker-compose -f docker-compose.yml -f docker-compose.cluster.yml up -d

services:
  setup:
    environment:
      DOCSLUICE_NATS_HOSTS: nats,nats-2,nats-3
    volumes: ["store-2:/data/store-2", "store-3:/data/store-3"]

  # As nats in docker-compose.yml; Compose 1.29 can't extend a service that has dependencies.
  nats-2: &node
    image: docsluice-nats:${DOCSLUICE_TAG:-local}
    pull_policy: never
    command: --config nats-2.conf --store_dir /store
    environment: {GOMEMLIMIT: 1500MiB}
    volumes: ["nats:/srv/docsluice:ro", "store-2:/store"]
    user: ${DOCSLUICE_USER:-1000:1000}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: {core: 0}
    pids_limit: 1024
    mem_limit: 2g
    memswap_limit: 2g
    networks: [bus]
    dns: 127.0.0.1
    restart: unless-stopped
    stop_grace_period: 30s
    logging: {driver: json-file, options: {max-size: 20m, max-file: "5"}}
    depends_on:
      nats: {condition: service_started}
    healthcheck:
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/8222 && printf "GET /healthz HTTP/1.0\r\n\r\n" >&3 && grep -q "^HTTP/1.. 200" <&3']
      interval: 30s
      timeout: 10s
      start_period: 1m

  nats-3:
    <<: *node
    command: --config nats-3.conf --store_dir /store
    volumes: ["nats:/srv/docsluice:ro", "store-3:/store"]

  admin:
    depends_on:
      nats-2: {condition: service_started}
      nats-3: {condition: service_started}

volumes:
  store-2: {}
  store-3: {}
