"""The two databases as Tablée sets them up, and which release's tables one has."""
