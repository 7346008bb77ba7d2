"""The action server's code. It keeps nothing in memory between calls, so any number of copies can run."""
