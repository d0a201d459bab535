"""Shelter: a party game for four to twelve friends on camera."""
