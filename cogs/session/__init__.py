"""/session."""
