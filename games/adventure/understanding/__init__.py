"""Reading a typed line into intents. Nothing here changes anything."""
