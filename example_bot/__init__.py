"""A sports service's bot in Spanish and Basque."""
