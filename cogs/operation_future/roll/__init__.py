"""/roll, /odds and /macro."""
