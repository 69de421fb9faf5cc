"""Checking a match's record, with no database and no site. `docs/records.md` gives the format."""
