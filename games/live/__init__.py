"""Keeping open pages and programs current: the fan-out of changes, and the event stream."""
