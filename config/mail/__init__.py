"""Where mail goes on a site that sends none, and why a mail did not leave."""
