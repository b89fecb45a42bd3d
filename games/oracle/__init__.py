"""House: an oracle and idea generators, for a story in any game."""
