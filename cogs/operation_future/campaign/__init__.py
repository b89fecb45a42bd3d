"""What Operation Future adds to a campaign: its house rules, and its heroes."""
