"""/sheet."""
