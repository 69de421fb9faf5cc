"""The only code that changes a match: seating, moves, deadlines and endings."""
