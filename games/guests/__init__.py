"""Playing with just a name, getting back to a seat, and clearing away unused guests."""
