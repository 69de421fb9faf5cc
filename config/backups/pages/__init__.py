"""Backing up and restoring from a browser."""
