"""What every table has, whichever games are on. Nothing here names a game."""
