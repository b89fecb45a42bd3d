"""Turning a reply into a Discord message, and getting it there."""
