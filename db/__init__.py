"""Storage: one SQLite file, with the scope (a guild, or a user in private) in every key."""
