"""A table, from the form that opens it to its result."""
