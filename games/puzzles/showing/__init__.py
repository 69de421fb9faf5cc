"""Puzzles and their answers, in words and pictures."""
