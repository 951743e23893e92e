"""LightGBM through its native API, with boosters kept as text that any later version can load."""

import re
from collections.abc import Mapping
from typing import Any

from vsqa_ml.errors import ModelError, VsqaError


def lightgbm() -> Any:
    """Imported late, because that takes a second."""
    try:
        import lightgbm as library
    except OSError as error:
        raise VsqaError(
            f"LightGBM cannot start ({error}); install OpenMP: 'apt install libgomp1' or 'brew install libomp'"
        ) from None
    return library


def train_booster(
    rows: Any, targets: Any, settings: Mapping[str, Any], rounds: int, seed: int, **dataset_fields: Any
) -> str:
    """Fit on a float matrix. `dataset_fields` (`init_score`, `weight`, `group`) go to `lightgbm.Dataset`."""
    parameters = _parameters(settings, seed)
    dataset = lightgbm().Dataset(rows, targets, params=parameters, **dataset_fields)
    text = lightgbm().train(parameters, dataset, num_boost_round=rounds).model_to_string()
    # With `tree_sizes`, LightGBM parses trees in threads: a damaged text kills the process, and a fork hangs.
    text = re.sub(r"^tree_sizes=.*\n", "", text, flags=re.MULTILINE)
    # What follows the trees lists this version's parameters, which another version may not know.
    return text[: text.index("end of trees")] + "end of trees\n"


def held_out_loss(
    rows: Any, targets: Any, settings: Mapping[str, Any], folds: Any, seed: int, **dataset_fields: Any
) -> tuple[float, int]:
    """The least mean log loss over the folds (a number for each row), and the rounds that reach it."""
    library, parameters = lightgbm(), _parameters(settings, seed)
    rounds = parameters.pop("num_iterations")
    splits = [((folds != fold).nonzero()[0], (folds == fold).nonzero()[0]) for fold in range(folds.max() + 1)]
    dataset = library.Dataset(rows, targets, params=parameters, **dataset_fields)
    stop = library.early_stopping(10, verbose=False, min_delta=1e-5)
    losses = library.cv(parameters, dataset, rounds, folds=splits, callbacks=[stop])["valid binary_logloss-mean"]
    return losses[-1], len(losses)


def _parameters(settings: Mapping[str, Any], seed: int) -> dict[str, Any]:
    # A booster's text depends on the thread count, so that is fixed rather than taken from the machine.
    return {"deterministic": True, "force_col_wise": True, "num_threads": 1, "seed": seed, "verbosity": -1, **settings}


def load_booster(text: str) -> Any:
    """Predict with `num_threads=1`: OpenMP's threads do not survive a fork."""
    library = lightgbm()
    try:
        return library.Booster(model_str=text)
    except library.basic.LightGBMError as error:
        raise ModelError(f"the model's trees cannot be read: {error}") from None
