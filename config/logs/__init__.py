"""The log that an operator reads: what goes into it, and how a line is written."""
