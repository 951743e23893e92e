"""A question's parse becomes a Query."""
