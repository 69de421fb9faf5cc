"""A move a day."""
