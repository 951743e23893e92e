"""The reader: tokens, phrases, clauses and reference turn a story into a Scene and a question into a Query."""
