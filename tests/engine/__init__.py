"""The engine alone, with no database and no real clock."""
