"""Text to text: the translators, and the file in the bot that keeps their work."""
