// Package docs holds the manual, so that the binary can print it.
package docs

import "embed"

// Pages are the manual's Markdown files. Each begins with its title.
//
//go:embed *.md
var Pages embed.FS
