"""Choosing which real messages are worth labelling."""
