"""The rules for each intent, which are the same whoever read the line."""
