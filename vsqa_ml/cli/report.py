import click

from vsqa_ml.cli import options


@click.command()
@click.argument("gold", type=options.PATH)
@options.output("the HTML page")
@click.option("--predictions", type=options.PATH, metavar="PRED", help="Analyse these answers, from any system.")
@options.figure("--calibration-figure", "the reliability diagram")
@options.figure("--importance-figure", "the features with the most gain")
@options.model
@options.features
@options.jobs
@options.as_json
def report(
    gold: str,
    output: str,
    predictions: str | None,
    calibration_figure: str | None,
    importance_figure: str | None,
    model: str | None,
    features: str | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Write one HTML page of a model's or any system's scores and errors on a labelled file."""
    if predictions and (calibration_figure or importance_figure):
        raise click.UsageError("the figures need a model's confidence and features, which --predictions does not have")
    from vsqa_ml.data.task import load_task
    from vsqa_ml.data.writing import check_outputs, together
    from vsqa_ml.features.recipe import recipe_files

    outputs = [output, calibration_figure, importance_figure]
    check_outputs(outputs, [gold, predictions, model, *recipe_files(features)])
    task, theirs = load_task(gold), load_task(predictions) if predictions else None
    task.gold()  # a file without answers is refused before the slow imports

    from vsqa_ml.evaluation.report import report as write_report
    from vsqa_ml.evaluation.tables import percent
    from vsqa_ml.models.loading import load

    with together():
        scores = write_report(task, output, load(model, features).set_params(jobs=jobs, progress=True), theirs)
        if calibration_figure:
            scores.calibration_figure(calibration_figure)
        if importance_figure:
            scores.importance_figure(importance_figure)
    if as_json:
        with options.beside(*outputs):
            options.print_json(scores)
    options.say(f"Mean {percent(scores['mean'])} on {len(task.questions):,} questions. {options.wrote(*outputs)}")
