"""What `bin/bench` runs. `docs/developers/speed.md` gives the method."""
