"""Tokens become phrases in a chart, and phrases are attached to one another."""
