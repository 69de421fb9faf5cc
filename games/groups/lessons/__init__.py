"""A lesson, which a club calls a meeting: a tournament whose rounds an organiser deals by hand."""
