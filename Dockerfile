FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN test -f xsd/xsd/NeTEx_publication.xsd \
  || { echo 'The official NeTEx schema is missing. Run: git submodule update --init --checkout xsd' >&2; exit 1; }
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/dist/cli/main.js /usr/local/bin/rutefly && install -d -o node -g node /data
USER 1000
WORKDIR /data
VOLUME /data
ENV RUTEFLY_SERVE_HOST=0.0.0.0 RUTEFLY_CACHE=/data/cache
EXPOSE 8080
ENTRYPOINT ["rutefly"]
CMD ["serve"]
