"""/table: a campaign's own random tables."""
