"""Stage 5: links between entities become the facts of a Scene."""
