"""A class: its pupils and their login cards, and dealing them into tables."""
