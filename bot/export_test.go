package bot

// InMemory counts the channels and the senders that the bot is holding.
func (b *Bot) InMemory() (rooms, senders int) {
	b.rooms.mu.Lock()
	defer b.rooms.mu.Unlock()
	b.limits.mu.Lock()
	defer b.limits.mu.Unlock()
	return len(b.rooms.byID), len(b.limits.senders)
}

// HoldHeavySlots acts as if heavy requests had taken every slot.
func (b *Bot) HoldHeavySlots() (release func()) {
	var held int64
	for b.limits.heavy.TryAcquire(1) {
		held++
	}
	return func() { b.limits.heavy.Release(held) }
}
