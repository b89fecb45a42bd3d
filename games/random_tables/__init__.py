"""Random tables: a campaign's own, and the generators that ship with the bot."""
