"""The slot model."""
