services:
  space-opera:
    build: .
    env_file: .env
    environment:
      SPACE_OPERA_DB: /data/space-opera.db
    # In a container 127.0.0.1 is the container. This name is the machine, for a narrator that runs on it.
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/data
    # The bot paces its own logins, so restarts can't use up Discord's 1,000 a day.
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
