"""What every layer shares. None of it imports Rasa."""
