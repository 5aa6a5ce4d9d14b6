import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols

from srt.evaluation import ratings

WRITTEN = pd.DataFrame(
    {"system": system, "task": "bridge", "id": f"sign {sign}", "text": f"=text {sign} of quality {quality}"}
    for system, quality in (("SRT", 4), ("B2", 2), ("B6", 3))
    for sign in range(12)
)


def filled(path, rater, written=WRITTEN, noise=0.0, **options):
    ratings.export_ratings(written, path, seed=rater)
    sheet, random = pd.read_csv(path), np.random.default_rng(rater)
    for name in sheet.columns[3:]:
        sheet[name] = (sheet["text"].str[-1].astype(int) + noise * (rater - 1 + random.normal(size=len(sheet)))).clip(
            1, 5
        )
    sheet.to_csv(path, index=False, **options)
    return path


def test_a_sheet_is_blind_and_inert(tmp_path):
    ratings.export_ratings(WRITTEN, tmp_path / "sheet.csv")
    sheet = pd.read_csv(tmp_path / "sheet.csv")
    assert not any(name in (tmp_path / "sheet.csv").read_text() for name in ("SRT", "B2", "system"))
    assert sheet["text"].str.startswith("'=").all()
    assert sheet["text"].str[-1][:12].nunique() == 3


def test_composites_and_agreement(tmp_path):
    sheets = {"one": filled(tmp_path / "1.csv", 1), "two": filled(tmp_path / "2.csv", 2, sep=";", decimal=",")}
    rated = ratings.import_ratings(WRITTEN, sheets)
    composites = rated.groupby("system")["composite"].mean()
    assert composites[["SRT", "B2"]].tolist() == pytest.approx([(5 * 4 + 5) / 6, (5 * 2 + 1 + 8 / 3) / 6])
    assert ratings.reliability(rated).eq(1).all()


def test_fidelity_is_a_harmonic_mean(tmp_path):
    written = WRITTEN.assign(task="commentary", F1=0.25)
    rated = ratings.import_ratings(written, {"one": filled(tmp_path / "1.csv", 1, written)})
    assert rated["composite"][rated["system"] == "SRT"].tolist() == pytest.approx([2 / (1 / 0.75 + 1 / 0.25)] * 12)


def test_mixed_effects_match_fixed_raters_in_a_balanced_design(tmp_path):
    sheets = {str(rater): filled(tmp_path / f"{rater}.csv", rater, noise=0.4) for rater in range(4)}
    rated = ratings.import_ratings(WRITTEN, sheets)
    fit, row = (
        ols("composite ~ C(system, Treatment('SRT')) + C(rater)", rated).fit(),
        ratings.mixed_effects(rated).iloc[0],
    )
    name = "C(system, Treatment('SRT'))[T.B2]"
    assert row["lead"] == pytest.approx(-fit.params[name], abs=1e-6)
    assert row["lead_high"] - row["lead"] == pytest.approx(1.96 * fit.bse[name], rel=0.02)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [("fairness", 6, "line 3: fairness '6' is not"), ("links", "", "line 3: links"), ("item", "t0", "these texts")],
)
def test_a_bad_cell_names_its_line(tmp_path, column, value, message):
    sheet = pd.read_csv(filled(tmp_path / "1.csv", 1)).astype(object)
    sheet.loc[1, column] = value
    sheet.to_csv(tmp_path / "1.csv", index=False)
    with pytest.raises(ValueError, match=message):
        ratings.import_ratings(WRITTEN, {"one": tmp_path / "1.csv"})
