"""The stage `report`."""

from emolib.base.files import atomic_folder, write_text
from emolib.base.progress import say
from emolib.evaluation.details import Evaluation
from emolib.evaluation.scored_rows import ScoredRows
from emolib.reporting import advice, dvc_plots, page
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def report(context: Context) -> None:
    """Write one HTML page about every experiment that params.yaml lists, and the tables behind `dvc plots`."""
    evaluations = [Evaluation.read(paths.EVALUATIONS / name) for name in context.params.experiments]
    with atomic_folder(paths.REPORT.with_name("plots")) as folder:
        dvc_plots.write(evaluations, folder)
    write_text(paths.REPORT, page.render(evaluations, lambda name: ScoredRows.read(paths.EVALUATIONS / name)))
    say(f"The report is at {paths.REPORT.resolve()}. `emolib report` opens it.")
    own = [name for name, corpus in context.params.corpora.items() if corpus.is_own]
    say("\n".join(["", *advice.closing_lines(evaluations, own), ""]))
