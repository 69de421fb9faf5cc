"""Inviting somebody to a table by their mail address."""
