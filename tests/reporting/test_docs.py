"""The pages that are generated from results/ and from the code, and the checks on all the others."""

import shutil

import pytest

import emolib
from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json, write_text
from emolib.base.report_table import ReportTable
from emolib.reporting.markdown import escape
from emolib.workspace import paths
from scripts.update_docs import ROOT, check_references, script, update

FOLDED = {"folds": 3, "entry": {"reader": "isear", "path": "inputs/tales", "split": {"folds": 3}}}


def publish(root, made, **changes):
    found = made.evaluate()
    name = made.record.experiment
    write_json(root / paths.METRICS / f"{name}.json", found.metrics)
    found.published_record(12.0).model_copy(update=changes).write(root / paths.RECORDS / f"{name}.json")
    return found


@pytest.fixture
def root(tmp_path, make, study):
    votes = ReportTable(title="Votes", columns=["emotion", "share"], rows=[["a|b", 0.25]], show="bars")
    for made in (
        make("net-posts", noise={"full": 0.4, "plain": 0.6}, seeds=2, rivals={"full": "plain"}, exhibits=[votes]),
        make("net-tales", noise={"full": 0.7, "plain": 0.8}),
        make("net-posts_sweep", noise={"w=0.5": 0.4, "w=1": 0.6}, corpus="posts"),
        make("linear-posts", noise={"linear": 0.9}),
        make("linear-tales", noise={"linear": 1.2}),
        make("net-starter"),
    ):
        publish(tmp_path, made)
    (tmp_path / "README.md").write_text("Before\n<!-- results -->\nold\n<!-- /results -->\nAfter\n")
    update(tmp_path, check=False)
    return tmp_path


def results_page(root):
    update(root, check=False)
    return (root / "docs/results.md").read_text("utf-8")


def cell(root, name, variant, bold=False):
    value = f"{read_json(root / paths.METRICS / f'{name}.json')[variant]['macro_f1']:.3f}"
    low, high = read_json(root / paths.RECORDS / f"{name}.json")["intervals"][variant]["macro_f1"]
    return f"{f'**{value}**' if bold else value} <sub>{low:.3f}–{high:.3f}</sub>"


def mean(root, method, variant):
    files = (root / paths.METRICS / f"{method}-{corpus}.json" for corpus in ("posts", "tales"))
    return f"{sum(read_json(file)[variant]['macro_f1'] for file in files) / 2:.3f}"


def test_the_results_page_has_intervals_means_floors_and_what_was_not_built_but_no_working_tables(root):
    text = results_page(root)
    ours = cell(root, "net-posts", "full")
    for expected in (
        f"| posts | test set | macro F1 | {ours} | {cell(root, 'linear-posts', 'linear')} | *0.111*<br>the toy paper |",
        f"| full | **{mean(root, 'net', 'full')}** |",
        f"| linear (floor) | {mean(root, 'linear', 'linear')} |",
        "vs plain, p ",
        "(images/sweep-net-posts_sweep-w.svg)",
        "**Not built**, so there are no figures: `net-unbuilt`, `net-posts_paper`, `net-tales_paper`.",
        "**Quoted, but not trained here**: `rumour`.",
        "`emolib add toy && dvc repro`",
        "2 runs in 12 s on cpu with 2 cores",
    ):
        assert expected in text
    assert "starter" not in text and "Votes" not in text and "Paper's setting" not in text
    assert (root / "docs/images/sweep-net-posts_sweep-w.svg").is_file()


def test_a_quote_stands_beside_ours_only_on_the_same_rows(root):
    text = results_page(root)
    assert f"| full (saved) | {cell(root, 'net-posts', 'full', bold=True)} (*0.111*<sup>a</sup>) |" in text
    assert "Quoted from a later paper, on test rows that are not known to be ours" in text
    assert [line for line in text.splitlines() if "*0.444*" in line] == ["| full | *0.444* |"]


def test_the_papers_setting_comes_first_and_ours_stands_beside_it_on_the_same_rows(root, make):
    publish(root, make("net-posts_paper", noise={"full": 0.8}, corpus="posts"))
    publish(root, make("net-tales_paper", noise={"full": 0.8}, corpus="tales", max_folds=1, **FOLDED))
    text = results_page(root)
    both = f"{cell(root, 'net-posts_paper', 'full')} | {cell(root, 'net-posts', 'full')}"
    assert f"| posts | test set | macro F1 | {both} |" in text
    assert "| variant | macro F1, paper's setting | macro F1, our setting |" in text
    assert f"| tales | **1 fold of 3** | macro F1 | {cell(root, 'net-tales_paper', 'full')} | – | – |" in text
    assert text.index("### net-tales_paper") < text.index("### net-tales\n")


def test_older_records_have_deviations_and_their_folds_are_not_taken_for_new_ones(root, make):
    old = {"test_rows": None, "test_rows_hash": None, "intervals": {}}
    found = publish(root, make("net-tales", **FOLDED), **old).metrics["full"]
    ours = f"| tales | 3 folds | macro F1 | {found['macro_f1']:.3f} ± {found['macro_f1_sd']:.3f} |"
    floor = make("linear-tales", noise={"linear": 1.2}, **FOLDED)
    publish(root, floor)
    assert f"{ours} – |" in results_page(root)
    value = publish(root, floor, **old).metrics["linear"]["macro_f1"]
    assert f"{ours} {value:.3f} ± " in results_page(root)


def test_only_the_marked_part_of_the_readme_changes_and_it_has_only_what_was_measured(root):
    speed = {"rows": [["emotions-en", 4600.2], ["slow", 8.0], ["org/fast", 80.0]], "machine": "2 cores (x86), Linux"}
    entry = speed | {"columns": ["", "rows a second"], "method": "M."}
    write_json(root / "results/benchmarks/ready_prediction.json", {"Scoring with a ready model": entry})
    update(root, check=False)
    text = (root / "README.md").read_text("utf-8")
    assert text.startswith("Before\n<!-- results -->\n") and text.endswith("\n<!-- /results -->\nAfter\n")
    assert "| **4,600** a second | 2 cores | 80 for fast |" in text and "macro F1" not in text


def test_the_check_fails_when_a_result_changes_and_writes_nothing(root):
    update(root, check=True)
    before = (root / "docs/results.md").read_bytes()
    (root / paths.METRICS / "net-posts_sweep.json").unlink()
    with pytest.raises(EmolibError, match=r"sweep-net-posts_sweep-w\.svg, docs/results\.md"):
        update(root, check=True)
    assert (root / "docs/results.md").read_bytes() == before
    update(root, check=False)
    assert not list((root / "docs/images").iterdir())


def test_the_performance_page_leads_with_the_strongest_rival(root):
    about = {"method": "M.", "machine": "a PC"}
    rates = {"emolib": 6500.0, "emolib, in part": 9000.0, "padded": 26.0, "sorted": 260.0}
    tables = {
        "Scoring a file with linear": {"unit": "rows a second", "figures": rates, **about},
        "Memory": {"unit": "MB", "figures": {"a large file": 300.0}, **about},
    }
    idle = {"unit": "seconds", "figures": {"emolib run": 2.0, "slow": 8.0, "dvc repro": 1.0}, **about}
    write_json(root / "results/benchmarks/bulk_prediction.json", tables)
    write_json(root / "results/benchmarks/interfaces.json", {"emolib run, idle": idle})
    update(root, check=False)
    text = (root / "docs/performance.md").read_text("utf-8")
    summary = text.partition("\n## ")[0]
    assert "| sorted |  | 6,500 rows/s | 260 | **25.0×** |" in summary and "padded" not in text
    assert "| dvc repro |  | 2 s | 1 | **0.5×** |" in summary
    assert "| a large file | 300 |" in text
    assert "`python -m benchmarks.bulk_prediction`" in text and "M. Measured on a PC." in text


def test_markdown_is_escaped_only_where_it_would_be_read_as_markup():
    assert escape("meda_fs, p < 0.001") == "meda_fs, p < 0.001"
    assert escape("_a_ *b*\n<i> [c](d)") == r"\_a\_ \*b\* \<i> \[c\](d)"


def test_the_python_reference_follows_the_code(root, monkeypatch):
    text = (root / "docs/python-reference.md").read_text("utf-8")
    assert "    method: str = 'encoder',\n    **params: Any,\n) -> TrainedModel" in text
    assert "| `explain` | Whether to add `explanation`, the words that drove each prediction. |" in text
    monkeypatch.setattr(emolib.load, "__doc__", emolib.load.__doc__.replace("rev:", "revision:"))
    with pytest.raises(EmolibError, match=r"emolib\.load takes name_or_path, variant, rev, but its docstring has"):
        script("python_reference")["page"].__wrapped__()


def test_dead_links_wrong_commands_and_messages_about_files_of_the_clone_are_found(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name in ("dvc.yaml", "prefect.toml", "plugins/README.md"):
        write_text(tmp_path / name, "")
    write_text(tmp_path / "prefect.yaml", "# See docs/a.md.\n")
    write_text(
        tmp_path / "emolib/a.py", 'A = f"{1} is wrong: run scripts/mend"  # tests/a.py\nB = "https://a.org/docs/b"'
    )
    write_text(tmp_path / "docs/a.md", "# The `gate`, again\n\n[Fine](#the-gate-again), `emolib run [--gate]`.\n")
    write_text(
        tmp_path / "README.md",
        "[A](docs/a.md#gate) [B](docs/b.md) `emolib\nserve`\n```sh\ncd a && emolib diff --md --gate  # --why\n```\n",
    )
    with pytest.raises(EmolibError) as raised:
        check_references(tmp_path)
    assert str(raised.value).splitlines() == [
        "README.md: docs/a.md#gate leads to no heading.",
        "README.md: docs/b.md leads to no file.",
        "README.md: `emolib diff` has no option --gate.",
        "README.md: emolib has no command serve.",
        "emolib/a.py: an installed user lacks what this names: is wrong: run scripts/mend",
        "prefect.yaml: an installed user lacks what this names: # See docs/a.md.",
    ]
