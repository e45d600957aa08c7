# Untried: this file has never been run. docs/self-hosting.md shows how to make the .env that it needs.
services:
  portico:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      PORTICO_URL: ${PORTICO_URL:-http://127.0.0.1:3000}
      DATABASE_URL: postgres://portico:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/portico
      PORTICO_ENGINE: ${PORTICO_ENGINE:-inngest}
      INNGEST_BASE_URL: http://inngest:8288
      INNGEST_SERVE_ORIGIN: http://portico:3000
    volumes:
      # It holds the installation's key.
      - portico:/data
    depends_on:
      postgres:
        condition: service_healthy
      inngest:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # An error's details and statement can quote users' data.
    command: postgres -c jit=off -c log_error_verbosity=terse -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: portico
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username portico
      interval: 2s
      retries: 30

  inngest:
    image: inngest/inngest
    restart: unless-stopped
    # Its dashboard has no password.
    command: inngest start --host 0.0.0.0 --no-ui --sqlite-dir /data
    environment:
      INNGEST_EVENT_KEY: ${INNGEST_EVENT_KEY:?set it in .env}
      INNGEST_SIGNING_KEY: ${INNGEST_SIGNING_KEY:?set it in .env}
    volumes:
      - inngest:/data

volumes:
  portico:
  postgres:
  inngest:
