"""What every cog shares: one way to act, reply, press a button and fail."""
