import click

from vsqa_ml.cli import options


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--ablate", is_flag=True, help="Add simpler systems, and each feature group left out.")
@click.option("--folds", type=click.IntRange(2), default=5, show_default=True, help="Folds, split by story.")
@click.option(
    "--reworded", type=options.PATH, help="The same stories in other words: score the same folds on them too."
)
@click.option("-o", "--output", type=options.PATH, help="Write the held-out predictions, for 'compare'.")
@options.features
@options.lexicon
@options.table_style
@options.seed
@options.jobs
def cv(
    file: str,
    ablate: bool,
    folds: int,
    reworded: str | None,
    output: str | None,
    features: str | None,
    lexicon: str | None,
    style: str,
    as_json: bool,
    seed: int,
    jobs: int,
) -> None:
    """Cross-validate on a labelled file, with folds by story."""
    from vsqa_ml.data.writing import check_outputs, write_json
    from vsqa_ml.evaluation.tables import metric_table, score_table
    from vsqa_ml.features.recipe import recipe_files
    from vsqa_ml.models.screening import screened

    check_outputs([output], [file, reworded, *recipe_files(features), lexicon])
    task, other = screened(file, lexicon), screened(reworded, lexicon) if reworded else None

    from vsqa_ml.evaluation.folds import FULL, cross_validate

    result = cross_validate(task, features, lexicon, folds, seed, ablate, other, jobs, progress=True)
    predictions, systems = result.pop("predictions"), result["systems"]
    if output:
        write_json(output, predictions)
    if as_json or style == "json":
        options.print_json({**systems[FULL], **result})
    else:
        click.echo(score_table(systems, style) if len(systems) > 1 else metric_table(systems[FULL], style))
