"""Narration by a language model, for a table that has agreed to one."""
