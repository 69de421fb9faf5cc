"""The outbox. `games.play` writes a `Notice`; this package decides if, when and how it is sent."""
