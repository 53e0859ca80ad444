import json

import pandas as pd
import pytest


@pytest.fixture
def save(tmp_path):
    def save(records, name="export.jsonl"):
        path = tmp_path / name
        if name.endswith(".csv"):
            pd.DataFrame(records).to_csv(path, index=False)
        else:
            path.write_text(json.dumps(records) if name.endswith(".json") else "\n".join(map(json.dumps, records)))
        return path

    return save
