"""Keeping the site pleasant: chat, blocks, reports, and what moderators do about them."""
