"""Adventures: the bot as GM of one episode. docs/architecture.md follows a line from words to the world."""
