"""Drivers for atheris and schemathesis. `docs/developers/drills.md` has the commands; the suite runs none."""
