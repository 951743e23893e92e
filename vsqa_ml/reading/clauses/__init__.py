"""Stage 3: phrases become links between nouns."""
