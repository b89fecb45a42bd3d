"""The course of an episode: rolls, fights, the clock and the ending."""
