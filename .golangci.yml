version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, misspell, nolintlint, revive, rowserrcheck, unconvert]
  settings:
    # Imports run one way: cmd → net → engine → scheduler → scripts → wire.
    depguard:
      rules:
        product:
          files: ["$all", "!$test", "!**/internal/**"]
          deny:
            - { pkg: github.com/moonhall/moonhall/internal, desc: internal holds the rigs of tests }
        wire:
          files: ["**/wire/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        hall:
          files: ["**/engine/hall/*.go", "**/engine/hall/*/*.go"]
          deny:
            - { pkg: github.com/moonhall/moonhall/engine/store, desc: the hall returns its writes as data }
            - { pkg: github.com/moonhall/moonhall/engine/online, desc: the hall returns its notices as data }
            - { pkg: github.com/moonhall/moonhall/engine/keeper, desc: the keeper drives the hall }
            - { pkg: sync, desc: the hall belongs to one goroutine }
            - { pkg: crypto/rand, desc: the hall is seeded }
        online:
          files: ["**/engine/online/*.go"]
          deny:
            - { pkg: github.com/moonhall/moonhall/engine/store, desc: the online manager stores nothing }
        scripts:
          files: ["**/scripts/**"]
          deny:
            - { pkg: github.com/moonhall/moonhall/scheduler, desc: scripts is the lowest floor }
            - { pkg: github.com/moonhall/moonhall/engine, desc: scripts is the lowest floor }
            - { pkg: github.com/moonhall/moonhall/net, desc: scripts is the lowest floor }
            - { pkg: database/sql, desc: scripts knows no database }
            - { pkg: net/http, desc: scripts knows no network }
        game:
          files: ["**/scripts/{game,bot,room,definition,refusal,saved,branch,journal,data,options,shape,form,view,text,world}/*.go", "!$test"]
          deny:
            - { pkg: os, desc: a game does no I/O }
            - { pkg: time, desc: a game reads no clock }
        layout:
          files: ["**/scripts/layout/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/moonhall/moonhall/scripts/spelling, github.com/moonhall/moonhall/wire]
        scheduler:
          files: ["**/scheduler/**"]
          deny:
            - { pkg: github.com/moonhall/moonhall/engine, desc: the scheduler declares the interfaces that it needs }
            - { pkg: github.com/moonhall/moonhall/net, desc: the scheduler knows no sockets }
            - { pkg: database/sql, desc: the scheduler knows no SQL }
        engine:
          files: ["**/engine/**"]
          deny:
            - { pkg: github.com/moonhall/moonhall/net, desc: the engine knows no sockets }
            - { pkg: github.com/gorilla/websocket, desc: the engine knows no sockets }
        net:
          files: ["**/net/**"]
          deny:
            - { pkg: github.com/yuin/gopher-lua, desc: net knows no Lua }
            - { pkg: database/sql, desc: net knows no SQL }
    forbidigo:
      forbid:
        - { pattern: '\.RawSet(H|String)?$', msg: use vm.Set or vm.SetField; see scripts/vm/fields.go }
    staticcheck:
      # Naming an embedded field is often clearer; doc comments are revive's job.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-same-issues: 0
