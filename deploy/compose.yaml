# Write SITE_URL and POSTGRES_PASSWORD in a file named .env beside this one, then: docker compose up --detach
name: tablee

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --host, 0.0.0.0, --workers, "${WORKERS:-2}"]
    init: true
    restart: unless-stopped
    # For a proxy on this machine, such as nginx.conf's.
    ports: ["127.0.0.1:8000:8000"]
    environment:
      SITE_URL: ${SITE_URL:?such as https://games.example.org}
      DATABASE_URL: postgres://tablee:${POSTGRES_PASSWORD:?of letters and digits only}@postgres/tablee
      REDIS_URL: redis://redis:6379/0
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
      # The proxy's requests come from the gateway of the network below.
      TABLEE_PROXIES: 172.29.84.1
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?of letters and digits only}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablee]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    # It holds nothing that the site cannot do without.
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.84.0/24, gateway: 172.29.84.1 }]

volumes:
  data:
  postgres:
