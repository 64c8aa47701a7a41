# After ./dev package: docker build -f deploy/container/Dockerfile -t forebeat dist
FROM scratch
ADD forebeat-*.tar.gz /
USER 65532:65532
# It refuses to start until it is given tokens, a client CA or --allow-unauthenticated.
ENV FOREBEATD_HTTP=:8080 FOREBEATD_GRPC=:50051
ENV GCONV_PATH=/forebeat/lib/forebeat/gconv TZDIR=/forebeat/lib/forebeat/zoneinfo
EXPOSE 8080 50051
# What bin/forebeatd does, as there is no shell here.
ENTRYPOINT ["/forebeat/lib/forebeat/loaders/forebeatd", "--library-path", "/forebeat/lib/forebeat", \
            "/forebeat/lib/forebeat/programs/forebeatd"]
