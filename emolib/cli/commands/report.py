def command() -> None:
    """Open the report in a browser, and print where it is."""
    import webbrowser

    from emolib.base.errors import EmolibError
    from emolib.workspace import paths

    report = paths.enter() / paths.REPORT
    if not report.is_file():
        raise EmolibError(f"{paths.REPORT} is not there yet. Build it with `dvc repro`, or fetch it with `dvc pull`.")
    print(report, flush=True)
    webbrowser.open(report.as_uri())
