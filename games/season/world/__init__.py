"""How things stand in a season."""
