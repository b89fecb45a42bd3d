"""/strider."""
