"""The moderators' pages in the Django admin. Nothing is edited there: each change is an action."""
