"""Measures of speed, each a ratio within one run. Run them from the project's folder, after `bin/test`."""
