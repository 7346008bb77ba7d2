"""The intent model."""
