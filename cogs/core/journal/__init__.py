"""/journal: the campaign's story, as people write it and as play makes it."""
