"""Tournaments: entering one, its rounds, its standings and its pages."""
