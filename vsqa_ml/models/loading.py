"""Opening a spatial model."""

from collections.abc import Sequence
from importlib.resources import as_file, files
from typing import TYPE_CHECKING

from vsqa_ml.data.reading import PathLike
from vsqa_ml.errors import ModelError
from vsqa_ml.features.recipe import Recipe
from vsqa_ml.models.files import load_model, of_class
from vsqa_ml.models.stored import StoredModel

if TYPE_CHECKING:
    from vsqa_ml.models.spatial import SpatialQA

BUNDLED = "bundled.joblib"


def load(
    path: PathLike | None = None, features: Recipe = None, lexicon: PathLike | Sequence[str] | None = None
) -> "SpatialQA":
    """A saved model, checked before anything in it is used; the bundled one where there is no path.

    `features` is the recipe of a model that has custom feature groups. `lexicon` is laid over the model's own.
    """
    with as_file(files("vsqa_ml.models").joinpath(BUNDLED)) as bundled:
        path = bundled if path is None else path
        stored = load_model(path, StoredModel)
    from vsqa_ml.models.spatial import SpatialQA  # only now, so that a wrong file is refused at once

    model = of_class(stored, SpatialQA, path)
    if features is not None:
        model.set_params(features=features)
        try:
            model._groups(blends=model._trained().blends)
        except ModelError as error:
            raise ModelError(f"{path}: {error}") from None
    if lexicon is not None:
        model.set_params(lexicon=lexicon)._trained()
    return model
