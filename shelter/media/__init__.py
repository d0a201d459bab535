"""The call: a relay that forwards sound and video. It knows slots and permissions, not the game."""
