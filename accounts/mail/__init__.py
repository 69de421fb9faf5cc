"""The server that the site's mail goes through, and why a mail did not leave."""
