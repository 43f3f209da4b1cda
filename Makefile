.PHONY: run test test-long build bench

run: build
	bin/moonhall serve

# The first three take longest and mostly wait, so they start first and share the cores.
# Tests have small heaps, on which the collector would take a quarter of the time.
test:
	GOGC=600 go test -p 3 -parallel 3 ./net/web ./tests ./net/cluster ./...

# Whole games and tournaments in browsers and a cluster, packed games, Firefox and WebKit, and 10,000 rooms that must leak nothing.
test-long:
	GOGC=600 go test -p 2 -parallel 3 ./net/web ./net/pack ./net/cluster ./tests -full \
		-run '^TestLong|AWebhook|AUsersData|ModerationOutlasts|AKnockout|Overpowered|AsWebAssembly|LeaveNothingBehind'

build:
	go generate ./net/pack
	go build -trimpath -pgo=bench/cpu.pgo -o bin/moonhall ./cmd/moonhall

# Needs Linux and Node.js 22. BENCH takes flags, such as BENCH="-only cpu -rounds 1".
bench: build
	go build -o bin/relay ./bench/relay
	cd bench/colyseus && npm ci --ignore-scripts
	go run ./bench $(BENCH)
