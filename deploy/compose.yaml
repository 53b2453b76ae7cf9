name: boundary-judge

services:
  judge:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: secrets.env
        required: false
    volumes:
      - ./config:/etc/boundary-judge:ro
      - data:/var/lib/boundary-judge
    ports:
      - "127.0.0.1:8740:8740"
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    restart: unless-stopped
    stop_grace_period: 3m

volumes:
  data:
