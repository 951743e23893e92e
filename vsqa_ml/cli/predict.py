import click

from vsqa_ml.cli import learning, options

_DOUBTFUL_SHARE = 0.05  # any text has a few


@click.command()
@click.argument("file", type=options.PATH)
@options.output("the file with its answers filled")
@options.model
@options.features
@options.lexicon
@learning.blend
@options.no_dk
@click.option("--probabilities", type=options.PATH, help="Also write every candidate's probability, as CSV or .json.")
@options.jobs
def predict(
    file: str,
    output: str,
    model: str | None,
    features: str | None,
    lexicon: str | None,
    blend: tuple[str, ...],
    no_dk: bool,
    probabilities: str | None,
    jobs: int,
) -> None:
    """Answer every question of a task file."""
    from vsqa_ml.data.probabilities import write_probabilities
    from vsqa_ml.data.writing import check_outputs, together
    from vsqa_ml.features.blend import blended
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.loading import load
    from vsqa_ml.models.screening import screened

    check_outputs([output, probabilities], [file, model, lexicon, *blend, *recipe_files(features)])
    task = blended([screened(file, lexicon)], blend)[0]
    decisions = load(model, features, lexicon).set_params(jobs=jobs, progress=True)._decide(task, no_dk)
    with together():
        if probabilities:
            write_probabilities(probabilities, task, [decision.probabilities for decision in decisions])
        task.write(output, [decision.answer for decision in decisions])
    unread = sum(not decision.read for decision in decisions)
    options.say(
        f"Answered {len(decisions):,} questions; {unread:,} could not be read and were guessed. {options.wrote(output)}"
    )
    if (doubtful := sum(decision.doubtful for decision in decisions)) > _DOUBTFUL_SHARE * len(decisions):
        options.say(f"Warning: {doubtful:,} answers rest on a doubtful reading; 'vsqa-ml check' lists the sentences")
