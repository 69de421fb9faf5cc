"""Copies of a whole site, for either database. `docs/developers/formats.md` gives the format."""
