"""Checks at the public edge. What passes them is clean, so that the code inside is only the mathematics."""
