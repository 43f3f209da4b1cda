// Package docs holds the manual, so that the binary can print it, and the files on the protocol that a server hands out.
package docs

import "embed"

// Pages are the manual's Markdown files. Each begins with its title.
//
//go:embed *.md
var Pages embed.FS

// Schema is the JSON Schema of every message.
//
//go:embed protocol.schema.json
var Schema []byte

// Transcripts are conversations against which a client can be tested.
//
//go:embed protocol.transcripts.json
var Transcripts []byte
