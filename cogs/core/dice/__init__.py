"""Plain dice, such as 2d6+3, in words and as odds."""
