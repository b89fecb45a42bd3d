services:
  space-opera:
    build: .
    env_file: .env
    environment:
      SPACE_OPERA_DB: /data/space-opera.db
    volumes:
      - data:/data
    # Limited, because Discord resets a token after 1,000 logins in a day.
    restart: on-failure:10
    stop_grace_period: 30s

volumes:
  data:
