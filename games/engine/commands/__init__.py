"""What can be asked of a match. A command is a value, which the engine calls with a `Referee`."""
