"""Dice: where faces come from, and plain notation such as 4d6kh3."""
