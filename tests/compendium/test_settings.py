"""Profiles, and the parameters that a reader types over them."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from compendium import runs
from compendium.__main__ import _value
from compendium.lenia.grids import axes
from compendium.study import Study, start
from tests.compendium.scratch import edit, study_with


@pytest.mark.parametrize("profile", ["smoke", "laptop", "paper"])
def test_every_profile_is_valid(profile):
    grid = axes(Study(profile)["grid"])
    assert (len(grid["mu"]) * len(grid["sigma"]) == 779) == (profile != "smoke")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("unsteered_seeds:", "unsteerd_seeds:", "sampling.unsteerd_seeds: Key 'unsteerd_seeds' not in"),
        ("unsteered_seeds: 3", "unsteered_seeds: few", "sampling.unsteered_seeds.*Integer"),
        ("unsteered_seeds: 3", "unsteered_seeds: 3\n  unsteered_seeds: 4", "duplicate key"),
        ("dtype: float32", "dtpye: float32", "dtpye"),
        ("{mu: 0.45, sigma", "{mu: 0.45, sigmma", "sigmma"),
        ("{mu: 0.45, sigma: 0.09}", "{mu: 0.45}", "sigma"),
        ("\ngrid:", "\ntasks:\n  sea: {title: Sea, prompt: Work is, alpha: [15]}\ngrid:", "tasks.sea.words"),
    ],
)
def test_a_bad_setting_names_itself(checkout, old, new, message):
    edit("params/smoke.yaml", old, new)
    with pytest.raises(ValueError, match=message):
        Study()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("orbits__max_new_tokens", "many", "`orbits__max_new_tokens`.*Integer"),
        ("tasks__computer__words", "sea", "`tasks__computer__words`.*[Ll]ist"),
        ("substrates__first", 3, "`substrates__first`"),
        ("sampling__seed", object(), "`sampling__seed`.*not a plain value"),
    ],
)
def test_a_bad_parameter_names_itself(name, value, message):
    with pytest.raises(ValueError, match=message):
        study_with(**{name: value})


def test_a_profile_is_the_defaults_with_its_changes_and_may_be_a_full_copy(checkout):
    shutil.copy("params.yaml", "params/mine.yaml")
    edit("params/mine.yaml", "seed: 42", "seed: 7")
    Path("params/brief.yaml").write_text("profile: smoke\nsampling: {seed: 7}")
    usual = Study("laptop").settings
    assert Study("mine").settings == Study("brief").settings == usual | {"sampling": usual["sampling"] | {"seed": 7}}


def test_a_new_setting_breaks_no_other_profile(checkout):
    edit("params.yaml", "\ntogether:", "\nthermostat: {steps: 9}\ntogether:")
    assert [Study(name)["thermostat.steps"] for name in ("smoke", "paper")] == [9, 9]


def test_a_setting_that_is_misspelt_in_the_defaults_is_named(checkout):
    edit("params.yaml", "temperature:", "temprature:")
    with pytest.raises(ValueError, match=r"'temperature' is not one of .*temprature"):
        study_with(sampling__temperature=None)


def test_a_run_refuses_a_parameter_that_it_lacks_or_takes_from_the_settings():
    with pytest.raises(ValueError, match="no parameter geometri"):
        runs.stored(Study(), "sweep", geometri="paper")
    with pytest.raises(ValueError, match=r"give them to `start`.*sampling\.seed"):
        runs.stored(Study(), "sweep", seed=7)


def test_what_is_typed_stays_even_if_another_profile_has_that_value():
    variables = {"steps": 150, "alpha": np.array([1.0, 2.0]), "model": None, "profile": "smoke"}
    study = start("test", variables, steps="orbits.max_new_tokens", alpha="orbits.alpha", model="substrates.first")
    assert (variables["steps"], variables["alpha"], variables["model"]) == (150, [1, 2], "EleutherAI/pythia-14m")
    assert "steps = 150  # changed" in repr(study)


@pytest.mark.parametrize("profile", ["smoke", "laptop", "paper"])
def test_a_model_keeps_its_pin_and_precision_when_its_cell_runs_again(profile):
    variables = {"models": None, "first": {"name": "any/model", "dtype": "bfloat16"}, "profile": profile}
    once, twice = (start("test", variables, models="ladder.models", first="substrates.first") for _ in range(2))
    assert once.settings == twice.settings
    assert (twice["ladder"], twice["substrates.first.dtype"]) == (twice.usual["ladder"], "bfloat16")


@pytest.mark.parametrize(
    ("text", "value"),
    [("7", 7), ("-1e-4", -1e-4), ("false", False), ("no", "no"), ("[a, 1]", ["a", 1]), ("So: it #1", "So: it #1")],
)
def test_a_value_from_the_shell_is_read_as_it_is_meant(text, value):
    assert (_value(text), type(_value(text))) == (value, type(value))


def test_tables_hold_no_formulas(checkout):
    (study := Study()).save_table(pd.DataFrame({"text": [" =1+1", "plain"], "number": [-1, 2]}), "table")
    assert (study.figures / "table.csv").read_text() == "text,number\n' =1+1,-1\nplain,2\n"
