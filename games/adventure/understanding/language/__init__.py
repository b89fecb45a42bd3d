"""What can be made of a line with no world to look at: its parts, its grammar and its names."""
