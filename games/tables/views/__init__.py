"""The pages and buttons of a table."""
