"""Pictures that any game may use, drawn from a seed: skies, places, ships, faces and dice."""
