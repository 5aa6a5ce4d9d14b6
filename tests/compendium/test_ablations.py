import string

import torch
from transformers import LlamaTokenizer

import srt
from compendium.srt.ablations import FULL, Bench
from compendium.study import Study
from srt.data.synthetic import synthetic_documents
from srt.training import Training, encode, train


def test_the_paper_profiles_shape_trains_with_a_tokenizer_of_llama_2s_kind():
    """That kind marks spaces with ▁, falls back to bytes, and begins each text with a token of its own."""
    pieces = ["<unk>", "<s>", "</s>", *(f"<0x{n:02X}>" for n in range(256)), "▁", *string.ascii_letters]
    like = LlamaTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}, merges=[], add_bos_token=True)
    documents, settings = synthetic_documents(30, ["freedom"]), Study("paper").settings.srt_ablations
    shape = {name: getattr(settings, name) for name in ("vocabulary", "width", "depth")}
    bench = Bench.build(srt.SRTConfig(communities=["a", "b"]), like, {"synthetic": documents}, {}, None, **shape)
    model, text = bench.fresh(FULL, 0), documents[0].text
    ids = model.tokenizer.encode(text)
    assert model.tokenizer.decode(ids, skip_special_tokens=True) == text
    assert len(ids) >= len(text.split())  # no token spans words, or a sign would have no place of its own
    losses = train(model, {"synthetic": encode(model, documents[:2])}, Training(steps=1, batches=1), progress=False)
    assert torch.tensor(losses["language"].tolist()).isfinite().all()
