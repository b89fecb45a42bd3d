"""What Operation Future's cogs share: the sheets, the house rules, the conflict, and their facts in words."""
