"""Where mail goes on a site that has no `EMAIL_URL`."""
