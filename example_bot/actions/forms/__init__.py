"""The procedures that take several turns."""
