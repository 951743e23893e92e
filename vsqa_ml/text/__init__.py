"""Vietnamese text: Unicode, tones, sentences and words."""
