"""/race: the galactic race."""
