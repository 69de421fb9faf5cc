"""The mail outbox. `games.play` writes a `Notice`; this package decides if and when it is sent."""
