"""Correcting a key that is out: the new key, what changed, and how manual grades follow."""
