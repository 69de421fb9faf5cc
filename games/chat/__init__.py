"""Talking at a table, and blocking somebody."""
