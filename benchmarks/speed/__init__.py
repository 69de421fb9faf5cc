"""What `bin/bench` runs. `docs/speed.md` gives the method."""
