"""What moderators do to matches and people, the reports that reach them, and their log."""
