# Settings come from a file named .env beside this one. See docs/deployment.md.
x-sprintboard: &sprintboard
  build: .
  restart: unless-stopped
  init: true
  # A stopping worker waits up to a minute for models' replies.
  stop_grace_period: 70s
  env_file: .env
  environment:
    DATABASE_URL: postgres://sprintboard:${POSTGRES_PASSWORD:?set it in .env}@postgres/sprintboard
    REDIS_URL: redis://redis/0
    SPRINTBOARD_SECRET_KEY: ${SPRINTBOARD_SECRET_KEY:?set it in .env}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *sprintboard
    # Each web process takes one port of the range, for a proxy to balance between.
    ports: ["127.0.0.1:${WEB_PORTS:-8000}:8000"]

  worker:
    <<: *sprintboard
    command: [sprintboard, worker]
    healthcheck: {disable: true}

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: sprintboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1], interval: 3s}

  redis:
    image: redis:7
    restart: unless-stopped
    # Its messages only tell workers to look at the database, so none needs keeping.
    command: [redis-server, --save, ""]
    healthcheck: {test: [CMD, redis-cli, ping], interval: 3s}

volumes:
  database:
