"""The client of a host's language model."""
