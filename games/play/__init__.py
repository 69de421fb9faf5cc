"""The engine on stored matches: locking, loading, saving, carrying out effects, timers and outages."""
