"""Ratings, and the leaderboards and profiles that show them."""
