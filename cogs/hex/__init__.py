"""/hex: Hex Ranger's tables and game."""
