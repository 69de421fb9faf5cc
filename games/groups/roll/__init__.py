"""A group's roll: reading a pasted list of names, and making and printing their login cards."""
