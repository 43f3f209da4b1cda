.PHONY: run test test-long build bench

run: build
	bin/moonhall serve

# Tests have small heaps, on which the collector would take a quarter of the time. .ci/run vets.
GO_TEST = GOGC=600 go test -vet=off -parallel 3
# These run programs over every example, or through many faults.
SWEEPS = FitsOneScreen|FromAnyExample|ExamplesPlayOnTheBench|TutorialWorks|PassesTheLanguageServer|ThePackedSDK|^TestChaos|^TestSoak

# The first three take longest and mostly wait, so they start first and share the cores.
test:
	$(GO_TEST) -p 3 ./net/web ./tests ./net/cluster ./... -skip '$(SWEEPS)'

# Whole games and tournaments in browsers and a cluster, packed games, Firefox and WebKit, and 10,000 rooms that must leak nothing.
test-long:
	$(GO_TEST) -p 2 ./net/web ./net/pack ./net/cluster ./tests -full \
		-run '^TestLong|AWebhook|AUsersData|ModerationOutlasts|AKnockout|Overpowered|AsWebAssembly|LeaveNothingBehind'
	$(GO_TEST) -p 3 ./net/shot ./tests ./net/cluster ./net/devserver ./net/web ./scripts/lib -run '$(SWEEPS)'

build:
	go generate ./net/pack
	go build -trimpath -pgo=bench/cpu.pgo -o bin/moonhall ./cmd/moonhall

# Needs Linux and Node.js 22. BENCH takes flags, such as BENCH="-only cpu -rounds 1".
bench: build
	go build -o bin/relay ./bench/relay
	cd bench/colyseus && npm ci --ignore-scripts
	go run ./bench $(BENCH)
