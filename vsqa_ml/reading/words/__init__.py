"""Text becomes a lattice of typed tokens."""
