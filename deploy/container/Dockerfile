# From the top of the checkout: docker build -f deploy/container/Dockerfile -t forebeat .
FROM debian:12 AS build
WORKDIR /src
COPY . .
RUN ./dev package

FROM debian:12-slim
RUN --mount=type=bind,from=build,source=/src/dist,target=/dist \
    apt-get update && apt-get install -y --no-install-recommends /dist/forebeat_*.deb && \
    rm -rf /var/lib/apt/lists/*
USER 65532:65532
# It refuses to start until it is given tokens, a client CA or --allow-unauthenticated.
ENV FOREBEATD_HTTP=:8080 FOREBEATD_GRPC=:50051
EXPOSE 8080 50051
ENTRYPOINT ["/usr/bin/forebeatd"]
