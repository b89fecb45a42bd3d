"""/oracle and /solo: running one's own story, with no GM."""
