// Package examples holds the games that Moonhall serves when it is given none.
package examples

import "embed"

// Games has a folder for each game.
//
//go:embed */*
var Games embed.FS
