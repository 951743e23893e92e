"""`vsqa-ml ayn`: the Ayn-VQA baseline, and the task's scorer."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click

from vsqa_ml.cli import options

if TYPE_CHECKING:
    from vsqa_ml.ayn.items import Task
    from vsqa_ml.ayn.model import AynModel
    from vsqa_ml.ayn.option_scores import OptionScores

_TITLES = {
    "mean_recall": "Mean per-class recall",
    "macro_f1": "Macro-F1",
    "q_plus_accuracy": "Q+ accuracy",
    "q_minus_accuracy": "Q- accuracy",
    "q_minus_both": "Q- both",
    "cfhr_2": "CFHR-2",
    "cfhr_3": "CFHR-3 (Contrastive Instability)",
}
_INPUT_OPTIONS = (
    click.option("--vision", metavar="NAME", help="Image-text model (hub name or folder) that looks at the images."),
    click.option("--option-scores", type=options.PATH, help="CSV of id,option_index and your own score columns."),
    click.option("--whisper", metavar="NAME", help="Whisper model (hub name or folder) for items with no transcript."),
    click.option("--language", type=click.Choice(["ar", "en"]), help="Language of the audio.  [default: detected]"),
    click.option("--data-dir", type=options.PATH, help="Where media paths start.  [default: by or above the file]"),
    click.option("--cache", type=options.PATH, help="For transcripts and embeddings.  [default: ~/.cache/vsqa-ml]"),
)


def _input_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_INPUT_OPTIONS):
        command = option(command)
    return command


@click.group()
def ayn() -> None:
    """Ayn-VQA (ImageEval 2026): a baseline and the scorer.

    For subtasks 1a and 1c (also called 1b), in English and Arabic. The subtask is told from the file.
    The baseline is image-blind unless you give --vision, such as google/siglip2-base-patch16-224.
    """


@ayn.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.output("the model")
@_input_options
@options.seed
def train(files: tuple[str, ...], output: str, seed: int, **inputs: Any) -> None:
    """Train a model on labelled files of one subtask."""
    from vsqa_ml.ayn.model import AynModel
    from vsqa_ml.data.writing import check_outputs

    check_outputs([output], [*files, inputs["option_scores"]])
    model = AynModel(seed).fit(*_read_inputs(files, **inputs))
    model.save(output)
    card = model.card_
    metric = "accuracy" if "accuracy" in card["scores"] else "combined_accuracy"
    options.say(
        f"{options.wrote(output)}: subtask {card['subtask']}, {card['items']} items, "
        f"{_title(metric).lower()} {card['scores'][metric]:.3f} in {card['scores']['measure']}."
    )


@ayn.command()
@click.argument("file", type=options.PATH)
@click.option("--model", "model_path", type=options.PATH, help="From 'vsqa-ml ayn train'; optional with --vision.")
@options.output("the submission: prediction.zip, or a plain file if the name ends in .csv")
@_input_options
def predict(file: str, model_path: str | None, output: str, **inputs: Any) -> None:
    """Answer a file, and write the submission.

    With --vision and no --model, each answer is the option most like the image.
    """
    from vsqa_ml.ayn.model import AynModel
    from vsqa_ml.ayn.submission import write_submission
    from vsqa_ml.ayn.vision import choose_by_similarity
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.models.files import load_model

    if model_path is None and (not inputs["vision"] or inputs["option_scores"]):
        raise click.UsageError("Missing option '--model'; only --vision, without --option-scores, answers with none.")
    check_outputs([output], [file, model_path, inputs["option_scores"]])
    model = None if model_path is None else load_model(model_path, AynModel)
    task, scores = _read_inputs([file], labelled=False, model=model, **inputs)
    write_submission(output, task, model.predict(task, scores) if model else choose_by_similarity(task))
    options.say(f"{options.wrote(output)}: subtask {task.subtask}, {len(task.items)} items.")


@ayn.command()
@click.argument("gold", type=options.PATH)
@click.argument("pred", type=options.PATH)
@options.as_json
def evaluate(gold: str, pred: str, as_json: bool) -> None:
    """Score any system's submission, a zip or a CSV file."""
    from vsqa_ml.ayn.items import read_task
    from vsqa_ml.ayn.submission import score_submission

    (options.print_json if as_json else _print_table)(score_submission(read_task(gold), pred))


@ayn.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@click.option("--folds", type=click.IntRange(2, 100), default=5, show_default=True, help="Folds, by id.")
@click.option("--repeats", type=click.IntRange(1, 100), default=1, show_default=True, help="Fold seeds to average.")
@_input_options
@options.seed
@options.as_json
def cv(files: tuple[str, ...], folds: int, repeats: int, seed: int, as_json: bool, **inputs: Any) -> None:
    """Cross-validate the baseline on labelled files."""
    from vsqa_ml.ayn.training import Training

    task, scores = _read_inputs(files, **inputs)
    training = Training(task, scores)
    runs = {fold_seed: training.cross_validate(folds, fold_seed) for fold_seed in range(seed, seed + repeats)}
    means = {metric: fmean(run[metric] for run in runs.values()) for metric in runs[seed]}
    report = {"subtask": task.subtask, "items": len(task.items), "unsplit": training.unsplit, "folds": folds, **means}
    if as_json:
        options.print_json({**report, "runs": [{"seed": fold_seed, **run} for fold_seed, run in runs.items()]})
    else:
        ranking = next(iter(means))
        by_seed = " ".join(f"{run[ranking]:.3f}" for run in runs.values())
        _print_table({**report, f"{ranking}_by_seed": by_seed} if repeats > 1 else report)


def _read_inputs(
    files: Sequence[str],
    vision: str | None,
    option_scores: str | None,
    whisper: str | None,
    language: str | None,
    data_dir: str | None,
    cache: str | None,
    labelled: bool = True,
    model: "AynModel | None" = None,
) -> "tuple[Task, OptionScores | None]":
    """Transcribing can take hours, so whatever else can fail comes first."""
    from vsqa_ml.ayn.items import read_tasks
    from vsqa_ml.ayn.option_scores import read_option_scores
    from vsqa_ml.ayn.transcripts import with_transcripts
    from vsqa_ml.ayn.vision import Vision
    from vsqa_ml.ayn.whisper import Whisper

    task = read_tasks(files, data_dir, labelled)
    scores = None if option_scores is None else read_option_scores(option_scores)
    if labelled:
        task.labels()
    if model:
        model._check(task, scores, vision)
    if scores:
        scores.check_matches(task.items)
    images = Vision(vision, task, cache) if vision else None
    task = with_transcripts(task, Whisper(whisper, language) if whisper else None, cache)
    return images.with_similarities(task) if images else task, scores


def _title(key: str) -> str:
    return _TITLES.get(key, key.replace("_", " ").capitalize())


def _print_table(report: Mapping[str, object]) -> None:
    from vsqa_ml.evaluation.tables import table

    click.echo(table([[_title(key), f"{v:.4f}" if isinstance(v, float) else str(v)] for key, v in report.items()]))
