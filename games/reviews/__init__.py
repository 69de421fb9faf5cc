"""Looking back on a match that is over: its replay, a review of one's play, and its fairness."""
