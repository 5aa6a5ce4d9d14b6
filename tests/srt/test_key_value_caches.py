from unittest.mock import patch

import pytest
import torch
from transformers.modeling_outputs import BaseModelOutputWithPast
from transformers.utils import generic

from _semlenia_shared.models.caches import cache_argument


@pytest.mark.parametrize("name", ["cache", "past_key_values", "cache_params"])
def test_the_cache_keeps_the_name_that_it_came_under(name):
    assert cache_argument({"use_cache": True, "cache": None, name: "kept"}) == {name: "kept"}


def test_an_output_with_no_cache_gives_no_deprecation_warning():
    output = BaseModelOutputWithPast(torch.zeros(1))
    with patch.object(generic.logger, "warning_once") as warn:
        assert cache_argument(output) == {}
    warn.assert_not_called()
