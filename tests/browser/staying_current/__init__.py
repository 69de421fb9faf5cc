"""A page keeps up with its table."""
