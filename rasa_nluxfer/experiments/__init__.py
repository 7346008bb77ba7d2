"""`compare` and `tune`, and running them on Ray."""
