"""/say: speaking in character."""
