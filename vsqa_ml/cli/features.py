import click

from vsqa_ml.cli import options


@click.command()
@click.argument("file", type=options.PATH)
@options.output("the table, as CSV")
@options.features
@options.lexicon
@click.option("--convention", "conventions", multiple=True, metavar="NAME", help="Follow this convention; repeatable.")
@click.option("--answers", is_flag=True, help="Add a column with the gold answers.")
@options.jobs
def features(
    file: str,
    output: str,
    features: str | None,
    lexicon: str | None,
    conventions: tuple[str, ...],
    answers: bool,
    jobs: int,
) -> None:
    """Write the named features as a table, one row per question."""
    from vsqa_ml.data.task import load_task
    from vsqa_ml.data.writing import check_outputs, output_name, write_csv
    from vsqa_ml.features.recipe import recipe_files

    check_outputs([output], [file, *recipe_files(features), lexicon])
    task = load_task(file)  # before the slow imports, so that a bad file is refused at once

    from vsqa_ml.evaluation.frames import csv_rows, feature_table

    frame = feature_table(task, features, lexicon, conventions, answers, jobs, progress=True)
    write_csv(output, csv_rows(frame))
    options.say(f"Wrote {len(frame):,} rows and {len(frame.columns):,} columns to {output_name(output)}")
