"""Matches of the four games: their rules, their storage, and the doors that lead to them."""
