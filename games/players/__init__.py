"""The parts of an account that touch matches: signing up, names, tokens, the export and deletion."""
