"""Hex Ranger, the hex crawl by Jim Alcala Sales."""
