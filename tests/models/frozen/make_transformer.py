"""How the frozen format-1 transformer was made, by release 1.0.0. Never remake it."""

import pickle
from pathlib import Path

import vsqa_ml

HERE = Path(__file__).parent

if __name__ == "__main__":
    transformer = vsqa_ml.SpatialFeatures(HERE / "recipe.toml", HERE / "words.txt", ["blocks_far"], seed=4)
    transformer.set_output(transform="pandas").fit(HERE / "questions.json")
    (HERE / "format1_transformer.pickle").write_bytes(pickle.dumps(transformer, protocol=4))
    table = transformer.transform(HERE / "questions.json")
    table.to_csv(HERE / "features.csv", index=False, float_format="%.6g")
