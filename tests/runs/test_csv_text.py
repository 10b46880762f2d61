import pandas as pd

from ecgbench.runs.csv_text import read_csv, to_csv


def test_an_empty_table_keeps_its_text_columns_and_takes_no_others_for_text(tmp_path):
    table = pd.DataFrame({"kind": pd.Series(dtype="str"), "start": pd.Series(dtype=object)})
    content, texts = to_csv(table)
    (tmp_path / "empty.csv").write_text(content)
    stored = read_csv(tmp_path / "empty.csv", texts)
    assert texts == ["kind"]
    assert (stored["start"] - stored["start"]).empty
