// Package e2e tests the whole bot, from a person's command to what people see,
// through each adapter and its stand-in, over sockets and over HTTP.
package e2e
