.PHONY: run test build

run: build
	bin/moonhall serve

test:
	go test ./...

build:
	go build -o bin/moonhall ./cmd/moonhall
