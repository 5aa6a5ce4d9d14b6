"""Public functions say what they take and give."""

import importlib
import inspect
import re
from pathlib import Path

import pytest

PACKAGES = re.findall(r"automodule:: (.*)", (Path(__file__).parents[1] / "docs" / "api.md").read_text())


def public():
    for package in map(importlib.import_module, PACKAGES):
        for thing in (getattr(package, name) for name in package.__all__):
            own = (
                [name for name in vars(thing) if not name.startswith(("_", "model_"))] if inspect.isclass(thing) else []
            )
            found = [thing, *(getattr(thing, name, None) for name in own)]
            yield from (one for one in found if inspect.isfunction(one) or inspect.ismethod(one))


@pytest.mark.parametrize("function", list(public()), ids=lambda function: function.__qualname__)
def test_each_argument_and_the_result_are_described(function):
    text, signature = inspect.getdoc(function), inspect.signature(function)
    described = {name for line in re.findall(r"(?m)^    ([\w, ]+):", text) for name in line.split(", ")}
    assert signature.parameters.keys() - {"self"} <= described
    assert ("Returns:" in text) == (signature.return_annotation is not None)
