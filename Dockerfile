# The `wsd` command, for the loader in docker-compose.yml. It needs no Java: Neo4j has its own container.
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home wsd

USER wsd
WORKDIR /home/wsd
ENTRYPOINT ["wsd"]
