# The casino with PostgreSQL and Redis. See docs/deployment.md.
services:
  casino:
    build: .
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["casino:/data"]
    env_file:
      # Compose would rewrite each $ in the file, so it is handed over raw for the site to read.
      - {path: .env, required: false, format: raw}
    environment:
      CASINO_RAW_ENV: "on"
      DATABASE_URL: postgres://casino:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/casino
      REDIS_URL: redis://redis:6379/0
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: casino
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=casino"]
      interval: 5s
      retries: 20

  # It holds only prompts and rate limits, so it needs no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  casino:
  postgres:
