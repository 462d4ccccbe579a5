# Neo4j for biowsd, and a loader. See docs/own-server.md.
name: biowsd

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    # Docker's ten seconds can cut a checkpoint short.
    stop_grace_period: 1m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of at least 8 characters}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      # Browser loads third parties' scripts and fonts even with telemetry off. Only this stops it.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:;
        base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 http://127.0.0.1:7687 ws://localhost:7687 http://localhost:7687
      NEO4J_browser_post__connect__cmd: 'style {"node.Concept":{"diameter":"120px","caption":"{name}"}}'
    healthcheck:
      # No sign-in: after a change of password, repeated failures would lock the user out.
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474/browser/"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 30s

  loader:
    profiles: [load]
    build: .
    command: [load, mesh]
    depends_on:
      neo4j:
        condition: service_healthy
    volumes:
      - home:/home/wsd
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of at least 8 characters}

volumes:
  graph:
  home:
