"""Features that need a real server, worker or mail."""
