"""A match around its rules: seating, clocks, absence, consent and endings. Pure Python.

`advance.advance` is the way in. It takes one of the `commands`, and gives `values`.
"""
