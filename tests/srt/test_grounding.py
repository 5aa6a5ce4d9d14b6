import pytest
import torch
from transformers import LlamaConfig, SiglipConfig, SiglipModel

import srt
from srt.grounding.phonetics import FEATURES, phonosemantics
from srt.model.cost import count_parameters
from tests import tiny, tiny_srt


@pytest.mark.parametrize(
    ("feature", "more", "less"),
    [
        ("roundedness", "bouba", "kiki"),
        ("roundedness", "moon", "mean"),
        ("manner", "takete", "maluma"),
        ("voicing", "bad", "pat"),
        ("pitch", "mil", "mal"),
        ("brightness", "sissy", "bobo"),
        ("rhythm", "idea", "strength"),  # fewer letters, more syllables
    ],
)
def test_textbook_contrasts(feature, more, less):
    first, second = phonosemantics([more, less])[:, FEATURES.index(feature)]
    assert first > second + 0.5


def test_case_accents_and_non_words():
    torch.testing.assert_close(phonosemantics(["™"]), phonosemantics(["tm"]))
    features = phonosemantics([" Café", "cafe", "42", "", "猫"])
    torch.testing.assert_close(features[0], features[1])
    assert features[2:].isnan().all()


def test_the_vision_channel_holds_the_models_text_embeddings(tmp_path):
    size = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = size | {"vocab_size": 64, "max_position_embeddings": 4, "bos_token_id": None, "eos_token_id": 1}
    vision, tokenizer = SiglipModel(SiglipConfig(text_config=text, vision_config=size)).eval(), tiny.tokenizer()
    for part in (vision, tokenizer):
        part.save_pretrained(tmp_path / "vision")
    config = srt.SRTConfig(communities=["a"], vision_model=str(tmp_path / "vision"), vision_words=3)
    model = tiny_srt.open_gates(tiny_srt.fresh(config=config))
    ids = torch.tensor(tokenizer.encode("secret happy life"))
    unit = torch.nn.functional.normalize(
        vision.get_text_features(torch.nn.functional.pad(ids[:, None], (3, 0))).pooler_output
    )
    iconic = model.semiotic.sel.iconic
    assert torch.cosine_similarity(iconic.sights[iconic.sight_of[ids]], unit - unit.mean(0)).tolist() == pytest.approx(
        [1] * 3
    )
    assert iconic.sight_of.count_nonzero() == 3
    assert not torch.equal(model(ids[None]).logits, model(ids[None], mode=srt.Mode(vision=False)).logits)
    model.save_pretrained(tmp_path / "srt")
    assert torch.equal(
        srt.SRT.from_pretrained(tmp_path / "srt", backbone=model.backbone)(ids[None]).logits, model(ids[None]).logits
    )


def test_counts_on_the_meta_device():
    model = tiny_srt.fresh()
    assert count_parameters(model.backbone.config, model.config).sum() == sum(p.numel() for p in model.parameters())
    assert count_parameters(LlamaConfig(), model.config)["backbone"] == 6_738_415_616  # Llama 2 7B
