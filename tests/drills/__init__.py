"""Real faults under a light load. `bin/drills` runs them all, and the test suite a short form."""
