"""The rules of the games. Pure Python: no Django, no clock, no I/O."""
