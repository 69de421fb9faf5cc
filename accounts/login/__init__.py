"""Signing up, logging in and staying logged in, on top of allauth."""
