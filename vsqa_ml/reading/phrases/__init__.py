"""Stage 2: tokens become nouns and places."""
