"""Computer crews, which measure a story and look for its dead ends."""
