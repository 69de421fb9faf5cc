"""Checking a match's record, with no database and no site. `docs/developers/records.md` gives the format."""
