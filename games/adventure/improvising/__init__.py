"""A host's language model as the reader of a line: what it is told, and what it may answer."""
