"""/adventure: the bot as GM."""
