"""Choosing which examples to translate."""
