"""Classes, clubs and tournaments."""
