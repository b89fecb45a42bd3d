"""House: conflicts, their foes, and the one engine that fights them."""
