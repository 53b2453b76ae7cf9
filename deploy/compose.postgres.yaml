# Keeps the judge's state in PostgreSQL: docker compose -f compose.yaml -f compose.postgres.yaml up -d
services:
  judge:
    environment:
      JUDGE_DATABASE_URL: postgresql://judge@postgres/judge
      # Apart from the URL, so that no character of it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: judge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "judge"]
      interval: 10s
      start_period: 1m
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped

volumes:
  postgres:
