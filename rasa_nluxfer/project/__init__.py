"""Reading and editing a bot's files."""
