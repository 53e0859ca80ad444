import typer


def command() -> None:
    """Renew the pipeline's files after an upgrade. Your edits are kept."""
    from emolib.workspace import paths
    from emolib.workspace.template import pipeline_files

    paths.enter()
    done = pipeline_files.refresh()
    for verb, files in (("Updated", done.updated), ("Merged with your edits", done.merged), ("Removed", done.removed)):
        if files:
            print(f"{verb}: {', '.join(files)}.")
    for file in done.left:
        print(f"emolib no longer uses {file}. It stays, since you have edited it: move your edits over, and delete it.")
    for file in done.conflicts:
        print(
            f"{file} is as you left it, since your edits and the new version change the same lines. "
            f"{file}{pipeline_files.MERGE} has both, marked: settle them there, and move it over {file}."
        )
    if done.conflicts:
        raise typer.Exit(1)
    print("The workspace is up to date. `dvc repro` reruns the stages whose code has changed.")
