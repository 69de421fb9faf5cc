"""The JSON API, which `docs/developers/api.md` describes."""
