"""Episodes that the bot runs as GM."""
