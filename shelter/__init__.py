"""Shelter: a party game for four to twenty friends on camera."""

from shelter import old_names

old_names.install()
