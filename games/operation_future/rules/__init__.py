"""The judgement roll, its odds, the skills and the house rules."""
