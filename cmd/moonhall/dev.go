package main

import (
	"net/http"

	"github.com/moonhall/moonhall/engine"
)

type devCommand struct{ serverFlags }

func (c *devCommand) Run() error {
	config := c.engineConfig()
	config.Dev = true
	return c.serve(config, func(_ *engine.Engine, hall http.Handler) http.Handler { return hall })
}
