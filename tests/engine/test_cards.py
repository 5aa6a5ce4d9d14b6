"""Loading onto GPUs that are not there: the real shapes on meta tensors, and cards of stated sizes."""

import gc
import weakref

import psutil
import pytest
import torch
import transformers
from transformers.integrations import accelerate as placing
from transformers.quantizers import AutoHfQuantizer

import semlenia as sl
from _semlenia_shared.models import loading
from _semlenia_shared.models.arithmetic import import_bitsandbytes
from tests import tiny

GIB = 2**30
LLAMA_70B = {"hidden_size": 8192, "intermediate_size": 28672, "num_hidden_layers": 80, "vocab_size": 128256}
LLAMA_70B |= {"num_attention_heads": 64, "num_key_value_heads": 8, "dtype": "bfloat16"}


@pytest.fixture
def cards(monkeypatch):
    """Call it with each card's free GiB. It returns the list of the cards that were asked for their memory."""

    import_bitsandbytes()  # while it can see that there is no GPU

    def install(*sizes):
        def free(device):
            asked.append(device)
            return sizes[torch.device(device).index] * GIB, 0

        asked, fakes = [], {"is_available": True, "device_count": len(sizes)}
        for name, value in (fakes | {"memory_reserved": 0, "memory_allocated": 0}).items():
            monkeypatch.setattr(torch.cuda, name, lambda *_, value=value: value)
        monkeypatch.setattr(torch.cuda, "mem_get_info", lambda one: free(f"cuda:{one}" if type(one) is int else one))
        monkeypatch.setattr(
            placing,
            "accelerate_max_memory",
            lambda given: given or {n: GIB * one for n, one in enumerate(sizes)} | {"cpu": 999 * GIB},
        )
        return asked

    return install


@pytest.fixture
def placed(monkeypatch):
    """Loading ends with transformers' own device map for a model with no weights, and the dtype."""

    def place(name, dtype, device_map, quantization_config=None, **_):
        with torch.device("meta"):
            model = transformers.AutoModelForCausalLM.from_config(loading.load_config(name), dtype=dtype)
        quantizer = quantization_config and AutoHfQuantizer.from_config(quantization_config, pre_quantized=False)
        if quantizer:
            quantizer.preprocess_model(model, device_map=device_map, dtype=dtype)
            quantizer.validate_environment = lambda **_: None
        known = isinstance(device_map, str) and device_map in loading._MAPS
        return placing._get_device_map(model, device_map, None, quantizer) if known else {"": device_map}, dtype

    monkeypatch.setattr(transformers.AutoModelForCausalLM, "from_pretrained", place)
    monkeypatch.setattr(loading, "leave_fast_nf4", lambda _: None)
    return lambda name, device=None, quantization=None: loading.load_model(str(name), None, device, quantization, None)


@pytest.mark.parametrize(
    ("sizes", "fits"),
    [([79], True), ([31, 23], True), ([79] * 8, True), ([47], True), ([44], False), ([20, 20], False)],
)
def test_the_70b_is_refused_just_when_transformers_cannot_place_it(tmp_path, cards, placed, monkeypatch, sizes, fits):
    transformers.LlamaConfig(**LLAMA_70B).save_pretrained(tmp_path)
    cards(*sizes)
    if not fits:
        with pytest.raises(MemoryError, match=r"need 36\.8 GiB"):  # 68.45e9 at 4.127 bits, and 2.1e9 at 16
            placed(tmp_path, quantization="nf4")
        monkeypatch.setattr(loading, "_require_memory", lambda *_: None)
    places, dtype = placed(tmp_path, quantization="nf4")
    assert ({*places.values()} <= {*range(len(sizes))}, dtype) == (fits, torch.bfloat16)


@pytest.mark.parametrize(
    ("device", "touched", "dtype"),
    [("cpu", [], "float32"), ("cuda:1", ["cuda:1"], "float16"), ({"": 1}, [], "float16")],
)
def test_only_the_card_in_use_is_touched_and_there_the_dtype_is_the_models(
    tmp_path, cards, placed, device, touched, dtype
):
    tiny.model().half().save_pretrained(tmp_path)
    asked = cards(8, 8)
    assert (placed(tmp_path, device)[1], asked) == (getattr(torch, dtype), touched)


@pytest.mark.parametrize(
    ("device", "gigabytes", "quantization", "outcome"),
    [
        (0, 11, None, "loads"),  # more than the CPU has, and counting what PyTorch had set aside
        ("cuda:0", 13, None, "refused"),
        ("balanced_low_0", 26, None, "loads"),
        ("auto", 40, None, "warned"),
        ("sequential", 23, "nf4", "refused"),
        ("cpu", 5, None, "loads"),  # with swap
        ("cpu", 7, None, "refused"),
        ({"": "disk"}, 999, None, "loads"),
    ],
)
def test_the_memory_check(cards, monkeypatch, recwarn, device, gigabytes, quantization, outcome):
    cards(10, 10)
    monkeypatch.setattr(torch.cuda, "memory_reserved", lambda _: 2 * GIB)
    for name, value in {"virtual_memory": {"available": 4 * GIB}, "swap_memory": {"free": 2 * GIB}}.items():
        monkeypatch.setattr(psutil, name, lambda value=value: type("Memory", (), value))
    try:
        loading._require_memory("model", gigabytes * GIB, device, quantization)
    except MemoryError:
        found = "refused"
    else:
        found = "warned" if recwarn else "loads"
    assert found == outcome


def test_a_model_that_refers_to_itself_is_gone_before_the_next_is_weighed(tmp_path, monkeypatch):
    for part in (tiny.model(), tiny.tokenizer()):
        part.save_pretrained(tmp_path)
    model, alive = sl.Substrate.load(tmp_path, device="cpu").model, []
    model._old_forward, earlier = model.forward, weakref.ref(model)  # as accelerate's hooks leave it
    gc.collect()
    del model
    monkeypatch.setattr(loading, "_require_memory", lambda *_: alive.append(earlier()))
    sl.Substrate.load(tmp_path, device="cpu")
    assert alive == [None]


def test_read_gives_the_logits_where_the_head_is(llama):
    """Under a device map they come back on the first device, and the kernel's field is on the last."""
    llama.head.weight = torch.nn.Parameter(llama.head.weight.to("meta"))
    llama.head.forward = lambda states: torch.zeros(*states.shape[:2], 64)
    assert [part.device.type for part in llama.read([3, 4])] == ["meta", "meta"]
