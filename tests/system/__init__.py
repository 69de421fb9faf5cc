"""The site as it is really run: `serve` processes, reached over HTTP."""
