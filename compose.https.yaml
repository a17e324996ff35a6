# The casino on the internet: HTTPS by Caddy, on SQLite. See docs/deployment.md.
#
# The project's name and the `casino` volume are the same as compose.yaml's on purpose. A site that
# lives in that file's PostgreSQL then refuses to start here, where a new volume would open an empty
# one. To give that site HTTPS, name both files: -f compose.yaml -f compose.https.yaml
services:
  casino:
    build: .
    init: true
    restart: unless-stopped
    volumes: ["casino:/data"]
    env_file:
      # Compose would rewrite each $ in the file, so it is handed over raw for the site to read.
      - {path: .env, required: false, format: raw}
    environment:
      CASINO_RAW_ENV: "on"
      CASINO_DOMAIN: &domain ${CASINO_DOMAIN:?Put the site's public name in .env, as CASINO_DOMAIN=casino.example.org}
      CASINO_URL: https://${CASINO_DOMAIN:-}
      CASINO_TRUSTED_PROXIES: "1"
      # Where Caddy looks for the site, whatever .env says.
      CASINO_HOST: 0.0.0.0
      CASINO_PORT: "8000"

  caddy:
    image: caddy:2
    restart: unless-stopped
    # IPv4 alone: Docker would relay IPv6, and all those visitors would seem to have one address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./docs/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # the certificates
    environment:
      CASINO_DOMAIN: *domain
      CASINO_UPSTREAM: casino:8000

volumes:
  casino:
  caddy:
