// Package tests holds the tests that use the built binary as its users do.
package tests
