import click

from vsqa_ml.cli import options


@click.command()
@click.argument("gold", type=options.PATH)
@options.output("the HTML page")
@options.model
@options.features
@options.jobs
@options.as_json
def report(gold: str, output: str, model: str | None, features: str | None, jobs: int, as_json: bool) -> None:
    """Write one HTML page of a model's scores and errors on a labelled file."""
    from vsqa_ml.data.task import load_task
    from vsqa_ml.data.writing import check_outputs
    from vsqa_ml.features.recipe import recipe_files

    check_outputs([output], [gold, model, *recipe_files(features)])
    task = load_task(gold)
    task.gold()  # a file without answers is refused before the slow imports

    from vsqa_ml.evaluation.report import report as write_report
    from vsqa_ml.evaluation.tables import percent
    from vsqa_ml.models.loading import load

    scores = write_report(task, output, load(model, features).set_params(jobs=jobs, progress=True))
    if as_json:
        options.print_json(scores)
    options.say(f"Mean {percent(scores['mean'])} on {len(task.questions):,} questions. Wrote {output}")
