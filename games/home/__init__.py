"""The home page, a player's history, and the ways from there to a table."""
