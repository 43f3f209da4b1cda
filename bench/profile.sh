#!/usr/bin/env bash
# Writes bench/cpu.pgo, the profile by which `make build` optimises: a server that plays several examples in turn.
set -euo pipefail
cd "$(dirname "$0")/.."

address=127.0.0.1:18470 diagnostics=127.0.0.1:18471 scratch=$(mktemp -d bin/profile-XXXXXX)
bin/moonhall serve --addr $address --diagnostics-addr $diagnostics --data "$scratch/store.db" --no-rate-limits --log-level warn &
server=$!
trap 'kill $server; wait $server; rm -r "$scratch"' EXIT
curl -fs --retry 30 --retry-connrefused --retry-delay 1 -o /dev/null http://$address/healthz

# Gomoku's moves are nearly all the server's own work, and the others' are mostly their rules'.
# Games that pause for their players need more rooms to count for as much.
for run in gomoku:2:50:16 holdem:6:200:12 werewolf:12:100:14 chess:2:50:6 isles:4:50:6 duel:2:50:4 tiles:2:50:3 clues:4:50:3; do
  IFS=: read -r game players rooms seconds <<<"$run"
  curl -fsS -o "$scratch/$game.pprof" "http://$diagnostics/debug/pprof/profile?seconds=$seconds" &
  bin/moonhall load http://$address --game "$game" --players "$players" --rooms "$rooms" --duration "${seconds}s" >/dev/null 2>&1
  wait $!
done
# Naming the binary keeps its absolute path out of the profile.
go tool pprof -proto bin/moonhall "$scratch"/*.pprof >bench/cpu.pgo
