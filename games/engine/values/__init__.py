"""What the engine takes and gives: a match, its progress, the events of a table, and effects."""
