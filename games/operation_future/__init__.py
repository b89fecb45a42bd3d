"""Operation Future, the role-playing game by AD of the Barking Alien blog."""
