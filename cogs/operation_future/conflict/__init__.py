"""/conflict."""
