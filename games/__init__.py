"""The games' rules: no Discord, no SQL, no clock and no global randomness."""
