FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go generate ./net/pack && CGO_ENABLED=0 go build -trimpath -pgo=bench/cpu.pgo -o /out/moonhall ./cmd/moonhall && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/moonhall /moonhall
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
# SQLite's temporary files go beside the store, as the image has no /tmp.
ENV MOONHALL_ALL_INTERFACES=true MOONHALL_DATA=/data/moonhall.db SQLITE_TMPDIR=/data
# The last two are for --domain.
EXPOSE 8080 443 80
ENTRYPOINT ["/moonhall"]
CMD ["serve"]
