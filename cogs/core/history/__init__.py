"""/log, /undo and /luck: the readers of the log."""
