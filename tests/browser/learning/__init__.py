"""Learning a game, and getting better at it."""
