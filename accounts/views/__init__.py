"""The pages that concern only an account. Those that also touch matches are in `games.views`."""
