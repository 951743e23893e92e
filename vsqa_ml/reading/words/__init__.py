"""Stage 1: syllables become tokens, with slips mended and senses settled."""
