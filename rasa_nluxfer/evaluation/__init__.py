"""Scoring a model or a config in each language."""
