FROM node:22-slim AS node

FROM python:3.11-slim AS build
COPY --from=node /usr/local /opt/node
ENV PATH=$PATH:/opt/node/bin
RUN python -m venv /opt/lobster
WORKDIR /source
COPY . .
RUN /opt/lobster/bin/pip install --no-cache-dir --constraint constraints.txt .

# No PostgreSQL server is in the image: it needs LOBSTER_DATABASE_URL. The client programs are for backups.
FROM python:3.11-slim
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -r /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data --create-home lobster
COPY --from=build /opt/lobster /opt/lobster
ENV PATH=/opt/lobster/bin:$PATH LOBSTER_DATA_DIR=/data
USER lobster
WORKDIR /data
VOLUME /data
EXPOSE 2024
ENTRYPOINT ["lobster"]
CMD ["serve", "--host", "0.0.0.0"]
