"""Keeping a home and its graph in step: connecting, committing and refreshing."""
