"""More examples from the ones that a bot has, with their labels intact."""
