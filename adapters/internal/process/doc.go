// Package process holds the tests that build coinbot and run it as an operator
// would: against the stand-ins, under signals, and on a PostgreSQL that restarts.
package process
