"""How things stand in an episode. Nothing here rolls dice or tells anything."""
