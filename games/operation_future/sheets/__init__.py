"""A sheet, what can be done to one, and the forms that it is written in."""
