"""A site whose parts fail, or are slow."""
