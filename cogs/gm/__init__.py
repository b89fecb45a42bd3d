"""A GM's tools: /check, /status, /oracle, /generate, /clock and /table."""
