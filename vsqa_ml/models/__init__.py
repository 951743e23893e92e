"""LightGBM heads, decoding, and model files."""
