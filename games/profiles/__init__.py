"""What players may see of each other: profiles and leaderboards. It only reads."""
