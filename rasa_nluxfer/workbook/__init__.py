"""The translator's spreadsheet."""
