"""John McEwan's Starguard: the proposed 6th-edition fire rules."""
