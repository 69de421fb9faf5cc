"""Drivers for atheris and schemathesis. `docs/deploying.md` has the commands; the suite runs none."""
