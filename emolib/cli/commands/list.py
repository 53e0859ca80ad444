def command() -> None:
    """Show the ready models, studies, corpora, methods and sources."""
    import os
    import sys

    from rich.console import Console
    from rich.table import Table

    from emolib.base.files import read_json
    from emolib.corpora.params import READERS
    from emolib.methods import METHODS
    from emolib.ready import catalog as ready
    from emolib.sources import card
    from emolib.studies import catalog
    from emolib.training.card import variant_folders
    from emolib.workspace import paths
    from emolib.workspace.add.studies import at_hand

    os.chdir(paths.find_root() or ".")
    models = []
    for name, folder in ready.models().items():
        models.append((name, read_json(folder / ready.CONFIG)["description"], ", ".join(variant_folders(folder))))
    studies = [(name, study.title, ", ".join(catalog.experiments(name))) for name, study in catalog.studies().items()]
    sources = []
    for source in map(card.source, card.names()):
        how = f"ask: {source.homepage}" if source.access == "by_hand" else "downloads"
        sources.append((source.name, source.title, source.terms, "yes" if at_hand(source) else how))
    console = Console(markup=False, width=None if sys.stdout.isatty() else 400)  # so that grep finds whole rows
    for columns, rows in (
        (("Ready model", "What it is", "Other variants"), models),
        (("Study", "What it is", "Experiments"), studies),
        (("Corpus", "What it is"), [(name, READERS.summary(name)) for name in READERS.names()]),
        (("Method", "What it is"), [(name, METHODS.summary(name)) for name in METHODS.names()]),
        (("Source", "What it is", "Terms", "At hand"), sources),
    ):
        table = Table(box=None, pad_edge=False)
        for column in columns:
            table.add_column(column, overflow="fold")
        for row in rows:
            table.add_row(*row)
        console.print(table, "")
