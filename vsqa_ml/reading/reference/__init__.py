"""Stage 4: nouns become blocks and objects."""
