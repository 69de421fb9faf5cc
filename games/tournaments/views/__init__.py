"""The pages on which people open, enter and run a tournament."""
