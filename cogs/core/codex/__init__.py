"""/codex: a campaign's people, places, factions, ships and handouts."""
