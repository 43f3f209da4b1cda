package main

type devCommand struct{ serverFlags }

func (c *devCommand) Run() error {
	config := c.engineConfig()
	config.Dev = true
	return c.serve(config, front{})
}
