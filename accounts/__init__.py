"""Who you are: users, their names, their preferences and their API tokens."""
