"""A puzzle a day for each game, more on request, and a second try at what a review found."""
