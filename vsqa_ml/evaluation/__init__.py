"""Metrics, cross-validation, comparison, checks and reports."""
