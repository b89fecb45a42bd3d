"""The program: it builds the rest, and hands each part what it needs."""
