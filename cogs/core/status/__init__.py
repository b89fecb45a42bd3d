"""/status, and reminders of what is waiting."""
