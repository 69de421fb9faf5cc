"""Footsteps is a tiny game that exists only here, laid out as the files that a new game adds to the project.

It uses only what release 0.1.0 promised to the author of a game, and it has no specimen. A change that it
does not survive breaks that promise, so mend the site rather than the game.
"""
