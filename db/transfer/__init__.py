"""Exporting and importing a whole campaign."""
