"""The pages: thin doors onto `games.play`."""
