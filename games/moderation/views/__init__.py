"""What players see of moderation: the form of a report, and a moderator's messages."""
