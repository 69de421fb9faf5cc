"""Matches: their rules, their storage, and the features around them."""
