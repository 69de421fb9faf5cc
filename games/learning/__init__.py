"""Learning a game: its rules page, the coach of a first match, and a practice."""
