"""/check: a GM calls for a roll."""
