"""The real cogs on a simulated Discord, for play with no token. Only this package imports simcord."""

import logging

# On import, simcord probes discord.py with a client that has no intents, and discord.py warns of it.
logging.getLogger("discord.state").setLevel(logging.ERROR)
