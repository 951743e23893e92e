"""Learning a dataset's own words from its labels, as lexicon lines."""
