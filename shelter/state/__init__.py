"""Live tables: who sits where, the single writer, timers and the store."""
