import os
from pathlib import Path
from typing import Any

import click

from vsqa_ml.cli import learning, options


@click.command()
@click.argument("data", type=options.PATH, required=False)
@click.option("--models", type=options.PATH, default="models", show_default=True, help="Folder for models and cards.")
@click.option("--predictions", type=options.PATH, default="predictions", show_default=True, help="Folder for answers.")
@options.features
@options.lexicon
@learning.learn_wording
@learning.lightgbm
@options.seed
@options.jobs
def baseline(
    data: str | None, models: str, predictions: str, lexicon: str | None, seed: int, **parameters: Any
) -> None:
    """Train, score and predict for a folder of task files.

    DATA holds human_train.json, auto_train.json or both, and perhaps *_dev.json and *_test.json.
    Without it, generated stories stand in.
    """
    from vsqa_ml.evaluation.datasets import find_datasets, synthetic_dataset
    from vsqa_ml.evaluation.tables import score_table
    from vsqa_ml.models.screening import screen

    # make passes DATA in quotes, so the shell leaves a ~ in it alone.
    datasets = find_datasets(Path(os.path.expanduser(data)), options.say) if data else [synthetic_dataset(seed)]
    screen(tuple(story for dataset in datasets for task in dataset.tasks for story in task.stories), lexicon)

    from vsqa_ml.evaluation.baseline import run_baseline
    from vsqa_ml.models.spatial import SpatialQA

    parameters["learn_wording"] &= bool(data)  # generated stories have no wording of their own

    def new_model() -> SpatialQA:
        return SpatialQA(lexicon=lexicon, seed=seed, progress=True, **parameters)

    click.echo(score_table(run_baseline(datasets, new_model, Path(models), Path(predictions), options.say)))
    if not data:
        click.echo("These scores are synthetic: they come from generated stories, not from ViSpatialQA.")
        click.echo("For your own files: make baseline DATA=folder")
