"""What words are aimed at in the story: an obstacle, one of its ways, or a choice."""
