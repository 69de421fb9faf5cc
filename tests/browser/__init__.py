"""The site in Chromium, used as people use it."""
