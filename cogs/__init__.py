"""Discord: a thin cog for each command group, with its actions and wording beside it."""
