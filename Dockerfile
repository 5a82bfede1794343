ARG BUILD_FROM=ghcr.io/home-assistant/base:3.24

FROM ${BUILD_FROM} AS build
# The compiler is for better-sqlite3, in case no ready-made binary can be downloaded.
RUN apk add --no-cache nodejs nodejs-dev npm build-base python3
ENV npm_config_nodedir=/usr
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
RUN npm rebuild better-sqlite3
COPY . .
RUN npm run build

FROM ${BUILD_FROM}
# Without the full ICU data, German dates and numbers come out in English.
RUN apk add --no-cache nodejs icu-data-full
WORKDIR /app
# Everything is bundled into dist/, except better-sqlite3 and the two packages that find its binary.
COPY --from=build /source/node_modules/better-sqlite3/package.json /source/node_modules/better-sqlite3/LICENSE node_modules/better-sqlite3/
COPY --from=build /source/node_modules/better-sqlite3/lib node_modules/better-sqlite3/lib
COPY --from=build /source/node_modules/better-sqlite3/build/Release/better_sqlite3.node node_modules/better-sqlite3/build/Release/
COPY --from=build /source/node_modules/bindings node_modules/bindings
COPY --from=build /source/node_modules/file-uri-to-path node_modules/file-uri-to-path
COPY --from=build /source/dist dist
COPY package.json LICENSE ./
COPY addon addon
COPY rootfs /

# Docker writes each result to disk, hence the long interval. The route answers while Home Assistant is down.
HEALTHCHECK --interval=2m --timeout=10s --start-period=1m --retries=2 \
  CMD curl --fail --silent --output /dev/null http://127.0.0.1:8099/api/v1/health
