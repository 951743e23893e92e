"""Bounds on input, far above real use, so that a wrong file is refused at once instead of hanging a run."""

FILE_BYTES = 512 * 2**20
MODEL_BYTES = 256 * 2**20
JSON_DEPTH = 64
STORY_CHARACTERS = 20_000
QUESTION_CHARACTERS = 2_000
CANDIDATES = 64
ENTITIES = 200
DESCRIPTION_DEPTH = 16
LEXICON_SPELLINGS = 300_000
