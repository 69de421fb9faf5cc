"""Passing a link to somebody: as a short code, as a QR code, and who can open it."""
