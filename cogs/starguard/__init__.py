"""/starguard."""
