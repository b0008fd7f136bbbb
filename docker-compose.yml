# docs/deployment.md says what to put in .env. Nothing here has a default secret.
name: gradelab

x-gradelab: &gradelab
  build: .
  image: gradelab
  restart: unless-stopped
  init: true
  env_file: [{path: .env, required: false}]
  environment:
    GRADELAB_URL: ${GRADELAB_URL:?Set it to the address that people open}
    DATABASE_URL: postgres://gradelab:${POSTGRES_PASSWORD:?Set it in .env}@postgres/gradelab
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis:6379/0
  volumes: [data:/data]
  cap_drop: [ALL]

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 120s
  start_interval: 3s

services:
  web:
    <<: *gradelab
    command: [gradelab, serve, --no-worker, --host, 0.0.0.0, --port, "8000"]
    ports: ["${GRADELAB_LISTEN:-127.0.0.1:8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health/')"]

  # The web server migrates the database, so these wait for it.
  worker:
    <<: *gradelab
    command: [gradelab, worker, --no-beat]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, gradelab, doctor, this-worker, broker]

  # Clients' own work. An empty folder covers the signing keys.
  self-service:
    <<: *gradelab
    command: [gradelab, worker, --self-service]
    tmpfs: ["/data/keys:ro"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, gradelab, doctor, this-worker, broker]

  beat:
    <<: *gradelab
    command: [gradelab, beat]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, gradelab, doctor, broker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    user: postgres
    # Enough for a web server and four workers.
    command: [postgres, -c, max_connections=400]
    environment:
      POSTGRES_USER: gradelab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gradelab]

  redis:
    image: redis:7
    restart: unless-stopped
    user: redis
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    volumes: [redis:/data]
    healthcheck:
      <<: *health
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  # For phones on this computer's USB ports. Register them at http://appium:4723.
  appium:
    profiles: [appium]
    image: appium/appium:v3.5.2-p0
    restart: unless-stopped
    environment:
      APPIUM_ADDITIONAL_PARAMS: --allow-insecure=uiautomator2:adb_shell
    device_cgroup_rules: ["c 189:* rmw"]
    volumes: [/dev/bus/usb:/dev/bus/usb, android:/home/androidusr/.android]
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:4723/status"]

volumes:
  data:
  postgres:
  redis:
  android:
