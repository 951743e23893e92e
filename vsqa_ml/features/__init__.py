"""Named features, one module per group. A released name keeps its meaning."""
