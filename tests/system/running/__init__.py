"""Starting, deploying and restoring a site."""
