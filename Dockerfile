# Untried: this file has never been built. It packs and installs Portico as `npm pack` and `npm install` do.
FROM node:20-trixie-slim AS pack
WORKDIR /source
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:20-trixie-slim
# The client programs are for backup and restore. Trixie's are version 17, which the database must be too.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates postgresql-client \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=pack,source=/package,target=/package \
  npm install --global --ignore-scripts /package/portico-*.tgz && npm cache clean --force
RUN install -d -o node -g node -m 700 /data

USER node
WORKDIR /data
VOLUME /data
ENV PORTICO_HOST=0.0.0.0 PORTICO_DATA_DIR=/data
EXPOSE 3000
HEALTHCHECK --start-period=30s \
  CMD node -e "fetch('http://127.0.0.1:' + (process.env.PORT || 3000) + '/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"
ENTRYPOINT ["portico"]
CMD ["start"]
