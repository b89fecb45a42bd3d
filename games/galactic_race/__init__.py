"""The galactic race: the Space Exploration Game, from the Bay 12 Games Forum."""
