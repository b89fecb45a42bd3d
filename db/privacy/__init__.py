"""Finding and erasing a user's data, or a departed server's."""
