"""Models and tokenizers as other libraries hand them over."""

import peft
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, decoders, models, processors
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

import semlenia as sl
import srt
from semlenia.method.spelling import Speller
from tests import oracle, tiny, tiny_srt
from tests.engine.test_faults import CELL, generate
from tests.engine.test_oracle import ids


@pytest.mark.parametrize("kind", [peft.PrefixTuningConfig, peft.PromptTuningConfig, peft.PromptEncoderConfig])
def test_prompt_learning_is_refused_by_name_and_can_still_be_steered(kind):
    model = peft.get_peft_model(tiny.model("gpt2"), kind(task_type="CAUSAL_LM", num_virtual_tokens=3)).eval()
    substrate = sl.Substrate(model, tiny.tokenizer())
    with pytest.raises(ValueError, match="_TUNING cannot be run"):
        tiny.sweep(substrate)
    own = model.generate(input_ids=torch.tensor([substrate.encode(tiny.PROMPT)]), max_new_tokens=10)
    assert torch.equal(generate(substrate, [tiny.PROMPT], {"alpha": 0})[0].sequences, own)


def test_guidance_does_not_lend_its_state(llama):
    negative = {"guidance_scale": 2.0, "negative_prompt_ids": torch.tensor([[20, 21]])}
    output, new, processor = generate(llama, [tiny.PROMPT], **negative)
    _, states = llama.read(output.sequences[0, :-1].tolist())
    expected = llama.kernel(tiny.WORDS).potential(states[-new.shape[1] :])
    assert processor.potential[0] == pytest.approx(expected.numpy(), abs=1e-5)


def test_a_chat_begins_once_takes_options_and_is_continued(llama):
    tokenizer = llama.tokenizer
    tokenizer.bos_token = "<pad>"
    tokenizer.backend_tokenizer.post_processor = processors.TemplateProcessing(
        "<pad> $A", special_tokens=[("<pad>", 0)]
    )
    tokenizer.chat_template = (
        "<pad> {% for turn in messages %}{{ turn.content }} <eos> {% endfor %}"
        "{% if add_generation_prompt %}{{ 'w3' if think else 'w2' }}{% endif %}"
    )
    chat, spelt = [{"role": "user", "content": "happy"}], lambda *given: tokenizer.decode(llama.encode(*given))
    assert spelt("happy") == "<pad> happy"
    assert spelt(chat) == spelt("<pad> happy <eos> w2") == "<pad> happy <eos> w2"
    assert spelt(chat, {"think": True}) == "<pad> happy <eos> w3"
    assert spelt([*chat, {"role": "assistant", "content": "life"}]) == "<pad> happy <eos> life"


def byte_fallback():
    vocabulary = {token: n for n, token in enumerate(["<unk>", "a", "b", *(f"<0x{byte:02X}>" for byte in range(256))])}
    made = Tokenizer(models.BPE(vocabulary, [], unk_token="<unk>", byte_fallback=True))
    made.decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Fuse()])
    return PreTrainedTokenizerFast(tokenizer_object=made)


@pytest.mark.parametrize("kind", ["byte fallback", "byte level"])
@given(text=st.text("ab 😀жё自\n", min_size=1, max_size=12))
def test_text_and_tokens_are_whole_characters_after_an_emoji(pythia, kind, text):
    tokenizer = byte_fallback() if kind == "byte fallback" else pythia.tokenizer
    speller, tokens, emoji = Speller(tokenizer), tokenizer.encode(text), tokenizer.encode("🧭")
    assert speller.text(tokens, emoji[-1]) == "".join(speller.pieces(tokens, emoji[-1])) == text
    assert speller.text(tokens + emoji[:1], emoji[-1]) == text + "\ufffd"  # the run ends in the middle of another


@pytest.mark.parametrize("how", ["wrapped", "forward", "in place"])
def test_a_compiled_model(small_sweep, how):
    model = tiny.model()
    if how == "forward":
        model.forward = torch.compile(model.forward, backend="eager")
    elif how == "in place":
        model.compile(backend="eager")
    model = torch.compile(model, backend="eager") if how == "wrapped" else model
    assert ids(tiny.sweep(sl.Substrate(model, tiny.tokenizer()))) == ids(small_sweep)
    reader = srt.SRT.from_backbone(model, tiny.tokenizer(), tiny_srt.CONFIG)
    assert torch.equal(reader(tiny_srt.tokens()).logits, tiny.model()(tiny_srt.tokens()).logits)


def test_an_srt_on_narrow_embeddings_and_a_longer_tokenizer(tmp_path):
    sizes = {
        "hidden_size": 32,
        "word_embed_proj_dim": 16,
        "ffn_dim": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
    }
    backbone = AutoModelForCausalLM.from_config(AutoConfig.for_model("opt", **sizes, vocab_size=59)).eval()
    model = srt.SRT.from_backbone(backbone, tiny.tokenizer(), srt.SRTConfig(communities=["a", "b"]))
    text = tiny_srt.tokens().clamp_max(58)
    assert torch.equal(model(text).logits, backbone(text).logits)
    tiny_srt.open_gates(model).save_pretrained(tmp_path)
    assert not torch.equal(model(text).logits, backbone(text).logits)
    assert torch.equal(srt.SRT.from_pretrained(tmp_path, backbone=backbone)(text).logits, model(text).logits)
    with pytest.raises(ValueError, match="no embedding for token 59"):
        model(torch.tensor([[59]]))


def test_a_lora_model_still_matches_the_oracle():
    config = peft.LoraConfig(target_modules=["q_proj"], init_lora_weights=False, task_type="CAUSAL_LM")
    substrate = sl.Substrate(peft.get_peft_model(tiny.model(), config).eval(), tiny.tokenizer())
    oracle.check(tiny.sweep(substrate, **CELL), substrate)
