.PHONY: run test build bench

run: build
	bin/moonhall serve

test:
	go test ./...

build:
	go build -o bin/moonhall ./cmd/moonhall

# Needs Linux and Node.js 22. BENCH takes flags, such as BENCH="-only cpu -rounds 1".
bench: build
	go build -o bin/relay ./bench/relay
	cd bench/colyseus && npm ci --ignore-scripts
	go run ./bench $(BENCH)
