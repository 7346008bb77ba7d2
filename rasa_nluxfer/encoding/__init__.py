"""Text to vectors."""

DEFAULT_MODEL = "sentence-transformers/LaBSE"
