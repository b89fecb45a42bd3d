"""What an author writes, and what is proved of it."""
