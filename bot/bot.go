// Package bot is the core that every chat adapter shares. An adapter turns
// what its platform delivers into a [Request], passes it to [Bot.Handle], and
// renders the [Reply].
package bot
