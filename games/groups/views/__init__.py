"""The pages of a group, for its members and for its organisers."""
