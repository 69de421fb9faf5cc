"""The API's routes for matches."""
