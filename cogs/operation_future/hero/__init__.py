"""/hero: Hero Points, Damage Ranks and advances."""
