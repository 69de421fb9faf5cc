"""The moderators' desk, in the Django admin. Every change there is an action of `games.moderation`."""
