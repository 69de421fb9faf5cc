"""A class: its pupils, their login cards, and dealing them into tables."""
