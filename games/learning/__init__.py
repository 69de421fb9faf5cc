"""Learning a game: its rules page, its lesson, and the coach of a first match."""
