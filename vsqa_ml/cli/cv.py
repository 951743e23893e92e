from collections import Counter
from typing import Any

import click

from vsqa_ml.cli import learning, options


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--ablate", is_flag=True, help="Add simpler systems, and each feature group left out.")
@click.option("--ablate-conventions", is_flag=True, help="Add each convention switched off.")
@click.option("--learning-curve", is_flag=True, help="Add the scores of models trained on fewer stories.")
@options.figure("--figure", "the learning curve")
@click.option("--folds", type=click.IntRange(2), default=5, show_default=True, help="Folds, split by story.")
@click.option(
    "--reworded", type=options.PATH, help="The same stories in other words: score the same folds on them too."
)
@click.option("-o", "--output", type=options.PATH, help="Write the held-out predictions, for 'compare'.")
@click.option("--probabilities", type=options.PATH, help="Write the held-out probabilities, as CSV or .json.")
@options.features
@options.lexicon
@learning.learn_wording
@learning.conventions
@learning.blend
@learning.lightgbm
@options.table_style
@options.seed
@options.jobs
def cv(
    file: str,
    reworded: str | None,
    output: str | None,
    probabilities: str | None,
    figure: str | None,
    blend: tuple[str, ...],
    style: str,
    as_json: bool,
    **parameters: Any,
) -> None:
    """Cross-validate on a labelled file, with folds by story."""
    from vsqa_ml.data.probabilities import write_probabilities
    from vsqa_ml.data.writing import check_outputs, together
    from vsqa_ml.evaluation.tables import metric_table, score_table
    from vsqa_ml.features.blend import blended
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.screening import screened

    lexicon = parameters["lexicon"]
    check_outputs(
        [output, probabilities, figure], [file, reworded, *blend, *recipe_files(parameters["features"]), lexicon]
    )
    task, other = blended([screened(file, lexicon)], blend)[0], screened(reworded, lexicon) if reworded else None

    from vsqa_ml.evaluation.folds import FULL, cross_validate

    parameters["learning_curve"] |= bool(figure)
    result = cross_validate(task, reworded=other, progress=True, **parameters)
    answered, chances, systems = result.pop("predictions"), result.pop("probabilities"), result["systems"]
    with together():
        if output:
            task.write(output, [record["answer"] for entry in answered["data"] for record in entry["questions"]])
        if probabilities:
            write_probabilities(probabilities, task, (own.values() for own in chances))
        if figure:
            result.learning_curve_figure(figure)
    for line, count in Counter(line for lines in result["learned_phrases"] for line in lines).most_common():
        options.say(f"Learned in {count} of {parameters['folds']} folds: {line}")
    with options.beside(output, probabilities):
        if as_json or style == "json":
            options.print_json({**systems[FULL], **result})
            return
        click.echo(score_table(systems, style) if len(systems) > 1 else metric_table(systems[FULL], style))
        points = result.get("learning_curve", ())
        if curve := {f"{at['stories']:,} stories, {at['questions']:,} questions": at["scores"] for at in points}:
            click.echo(f"\n{score_table(curve, style)}")
