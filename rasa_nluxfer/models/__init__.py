"""The heads: each takes encodings and owns its whole prediction."""
