"""What the pages and the API routes of all features share."""
