"""The pages that are generated from results/."""

import pytest

from emolib.base.errors import EmolibError
from emolib.base.files import read_json, write_json
from emolib.base.report_table import ReportTable
from emolib.reporting.markdown import escape
from emolib.workspace import paths
from scripts.update_docs import update


@pytest.fixture
def root(tmp_path, make, study):
    votes = ReportTable(title="Votes", columns=["emotion", "share"], rows=[["a|b", 0.25]], show="bars")
    for made in (
        make("net-posts", noise={"full": 0.4, "plain": 0.6}, folds=3, rivals={"full": "plain"}, exhibits=[votes]),
        make("net-tales", noise={"full": 0.7, "plain": 0.8}),
        make("net-posts_sweep", noise={"w=0.5": 0.4, "w=1": 0.6}, corpus="posts"),
        make("linear-posts", noise={"linear": 0.9}),
        make("linear-tales", noise={"linear": 1.2}),
        make("net-starter"),
    ):
        write_json(tmp_path / paths.METRICS / f"{made.record.experiment}.json", made.evaluate().metrics)
        made.record.write(tmp_path / paths.RECORDS / f"{made.record.experiment}.json")
    (tmp_path / "README.md").write_text("Before\n<!-- results -->\nold\n<!-- /results -->\nAfter\n")
    update(tmp_path, check=False)
    return tmp_path


def mean(root, method, variant):
    files = (root / paths.METRICS / f"{method}-{corpus}.json" for corpus in ("posts", "tales"))
    return f"{sum(read_json(file)[variant]['macro_f1'] for file in files) / 2:.3f}"


def test_the_results_page_has_means_quotes_floors_exhibits_and_what_was_not_run(root):
    text = (root / "docs/results.md").read_text("utf-8")
    for expected in (
        f"| full | **{mean(root, 'net', 'full')}** (*0.333*<sup>a</sup>) |",
        f"| linear (floor) | {mean(root, 'linear', 'linear')} |",
        "| rumour (quoted only) | (*0.222*<sup>a</sup>) |",
        "Their split is lost.",
        "| variant | against | macro F1 | accuracy |",
        "| a\\|b | 0.250 |",
        "(images/sweep-net-posts_sweep-w.svg)",
        "Not run: `net-unbuilt`.",
        "`emolib add toy && dvc repro`",
        "| net-posts | cpu, 2 cores |",
    ):
        assert expected in text
    assert "starter" not in text
    assert (root / "docs/images/sweep-net-posts_sweep-w.svg").is_file()


def test_only_the_marked_part_of_the_readme_changes(root):
    text = (root / "README.md").read_text("utf-8")
    assert text.startswith("Before\n<!-- results -->\n") and text.endswith("\n<!-- /results -->\nAfter\n")
    figures = f"{mean(root, 'net', 'full')} | {mean(root, 'linear', 'linear')} | 0.333"
    assert f"| mean of posts, tales | full | macro F1 | {figures} |" in text
    assert text.count("[toy]") == 1  # neither the corpora of that mean nor the sweep has a row of its own


def test_the_check_fails_when_a_result_changes_and_writes_nothing(root):
    update(root, check=True)
    before = (root / "docs/results.md").read_bytes()
    (root / paths.METRICS / "net-posts_sweep.json").unlink()
    with pytest.raises(EmolibError, match=r"sweep-net-posts_sweep-w\.svg, docs/results\.md"):
        update(root, check=True)
    assert (root / "docs/results.md").read_bytes() == before
    update(root, check=False)
    assert not list((root / "docs/images").iterdir())


def test_benchmarks_are_listed_with_ratios_of_rates(root):
    entry = {"unit": "rows a second", "figures": {"ours": 6500.0, "textbook": 260.0}, "method": "M.", "machine": "a PC"}
    write_json(root / "results/benchmarks/cnn.json", {"Training": entry, "Memory": entry | {"unit": "MB"}})
    update(root, check=False)
    text = (root / "docs/performance.md").read_text("utf-8")
    assert "| textbook | 260 | 25.0× |" in text and "| textbook | 260 |\n" in text
    assert "`python -m benchmarks.cnn`" in text and "M. Measured on a PC." in text


def test_markdown_is_escaped_only_where_it_would_be_read_as_markup():
    assert escape("meda_fs, p < 0.001") == "meda_fs, p < 0.001"
    assert escape("_a_ *b*\n<i> [c](d)") == r"\_a\_ \*b\* \<i> \[c\](d)"
