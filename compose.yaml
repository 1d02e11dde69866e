# Four secrets in .env are required, and have no defaults: see docs/running.md.
name: lobster

services:
  lobster:
    build: .
    command: [serve, --host, 0.0.0.0, --workers, "${LOBSTER_WORKERS:-2}"]
    env_file:
      - path: .env
        required: false
    environment:
      LOBSTER_DATA_DIR: /data
      LOBSTER_DATABASE_URL: postgresql://lobster:${POSTGRES_PASSWORD:?set it in .env}@postgres/lobster
      LOBSTER_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
      LOBSTER_QDRANT_URL: http://qdrant:6333
      LOBSTER_SECRET_KEY: ${LOBSTER_SECRET_KEY:?set it in .env}
      # Left to be generated, it would be shown in the container's log.
      LOBSTER_PLATFORM_KEY: ${LOBSTER_PLATFORM_KEY:?set it in .env}
    ports: ["127.0.0.1:2024:2024"]
    networks: [default, stores]
    volumes: [lobster:/data]
    init: true
    stop_grace_period: 1m
    restart: unless-stopped
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:2024/ok')"]
      start_period: 1m
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
      qdrant: {condition: service_started}

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200, -c, jit=off, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: lobster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [stores]
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lobster]
      interval: 3s
      start_period: 1m

  redis:
    image: redis:7
    command:
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env}
      - --save
      - ""
      - --maxmemory
      - 256mb
      - --maxmemory-policy
      - allkeys-lru
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [stores]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

  qdrant:
    image: qdrant/qdrant:v1.21.0
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    networks: [stores]
    volumes: [qdrant:/qdrant/storage]
    restart: unless-stopped

networks:
  stores:
    internal: true

volumes:
  lobster:
  postgres:
  qdrant:
