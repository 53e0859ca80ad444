import pytest

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings
from emolib.corpora.ingest import identify, usable
from emolib.corpora.readers import meld, semeval2018_ec


def test_meld_keeps_each_splits_dialogues_apart(tmp_path):
    for split in ("train", "dev", "test"):
        (tmp_path / f"{split}_sent_emo.csv").write_text(
            "Sr No.,Utterance,Speaker,Emotion,Sentiment,Dialogue_ID,Utterance_ID\n"
            '1,"Well, None.",Ann,neutral,neutral,0,10\n2,NA,Bo,joy,positive,0,2\n'
        )
    rows = identify(usable(meld.read(tmp_path, meld.Options())))
    assert rows.frame["document"].unique().tolist() == ["train-0", "dev-0", "test-0"]
    assert rows.frame[["id", "text", "position"]][:2].values.tolist() == [
        ["train-0-10", "Well, None.", 10],
        ["train-0-2", "NA", 2],
    ]
    assert rows.tasks[0].targets == ("joy", "neutral") and rows.targets[:2].tolist() == [[0, 1], [1, 0]]
    spoken = meld.read(tmp_path, meld.Options(speakers=True)).frame
    assert spoken["text"][:2].tolist() == ["Ann: Well, None.", "Bo: NA"] and spoken["id"].equals(rows.frame["id"])


def test_ec_keeps_rows_without_a_label_and_names_a_bad_line(tmp_path):
    header = "\t".join(["ID", "Tweet", *semeval2018_ec.EMOTIONS])
    for ending in ("train", "dev", "test-gold"):
        lines = [header, f'{ending}-1\t"Up\\nand away' + "\t0" * 11, f"{ending}-2\tUgh\t1" + "\t0" * 9 + "\t1"]
        (tmp_path / f"2018-E-c-En-{ending}.txt").write_bytes("\r\n".join(lines).encode())
    rows = usable(semeval2018_ec.read(tmp_path, Settings()))
    assert rows.frame["text"].tolist() == ['"Up and away', "Ugh"] * 3 and rows.frame["split"].iloc[-1] == "test"
    assert rows.targets[:2].tolist() == [[0] * 11, [1, *[0] * 9, 1]]
    (tmp_path / "2018-E-c-En-dev.txt").write_text(f"{header}\nx\tUnmarked" + "\tNONE" * 11)
    with pytest.raises(EmolibError, match=r"dev\.txt, line 2"):
        semeval2018_ec.read(tmp_path, Settings())
