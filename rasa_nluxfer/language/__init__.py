"""Telling a bot's languages apart."""
