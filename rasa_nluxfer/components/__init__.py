"""Rasa graph components: they convert between messages and plain data."""
