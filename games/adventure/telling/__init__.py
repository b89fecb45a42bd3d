"""What happened, as facts and as sentences."""
