"""From a Scene and a Query to verdicts: closure, named conventions, three-valued truth, and proofs."""
