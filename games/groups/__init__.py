"""A class or a club: its members, their login cards, its lessons and its seasons."""
