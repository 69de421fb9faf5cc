"""The moderators' desk. It gathers the pages that the features offer."""
