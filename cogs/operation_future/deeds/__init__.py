"""/do: a deed, typed in the player's own words."""
