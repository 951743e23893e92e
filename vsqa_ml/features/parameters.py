"""The parameters that the spatial model and the transformer share."""

from collections.abc import Sequence

from vsqa_ml.data.reading import PathLike
from vsqa_ml.features.recipe import Recipe


class SpatialParameters:
    """scikit-learn reads an estimator's parameters from this signature. `SpatialQA` describes them."""

    def __init__(
        self,
        features: Recipe = None,
        lexicon: PathLike | Sequence[str] | None = None,
        conventions: Sequence[str] | None = None,
        seed: int = 0,
        jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.features = features
        self.lexicon = lexicon
        self.conventions = conventions
        self.seed = seed
        self.jobs = jobs
        self.progress = progress
