"""/clock: progress and threat clocks."""
