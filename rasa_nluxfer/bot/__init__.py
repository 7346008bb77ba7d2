"""Reading, checking and editing a bot's files."""
