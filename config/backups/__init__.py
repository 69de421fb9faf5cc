"""Copies of a whole site, for either database. `docs/backups.md` gives the format."""
