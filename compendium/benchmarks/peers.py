"""One steered text beside an unsteered one by transformers' `generate`, and by llama.cpp if it is installed."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import gguf
import pandas as pd
import torch
from transformers import LlamaForCausalLM

from semlenia.analysis import intervals
from semlenia.engine.substrate import Substrate
from semlenia.engine.writing import generate
from semlenia.method.kernel import Kernel

from ..study import Study
from .records import record, task, timed

PROGRAM = "llama-batched-bench"
OURS, STOCK, PEER, HALF = "ours, steered", "transformers' generate", "llama.cpp", "llama.cpp in float16"
_BATCH_STEPS = 16  # short texts attend to little, which favours llama.cpp


def text(study: Study, rounds: int = 5, batches: Sequence[int] = (32, 128, 256)) -> None:
    """One text with the default steering, beside other programs with none, and llama.cpp's batches."""
    substrate = study.load(study["substrates.first"])
    table = paces(*task(study, substrate, "whitened"), study["sampling.max_new_tokens"], rounds, batches)
    record(study, table, "paces")
    single = table.query("texts == 1").pivot_table("tokens_a_second", "round", "program")
    for name in single.columns.drop(OURS):
        print(f"Our pace over that of {name}: {intervals.mean(single[OURS] / single[name]):.2f}")


def paces(
    substrate: Substrate, prompt: str, kernel: Kernel, steps: int, rounds: int, batches: Sequence[int]
) -> pd.DataFrame:
    """Tokens a second, for each `program`, number of `texts` and `round`. The programs take turns.

    Ours and transformers' include reading the prompt and sampling. llama.cpp's benchmark leaves both out.
    """
    ids = torch.tensor([substrate.encode(prompt)], device=substrate.model.device)
    stock = {"do_sample": True, "min_new_tokens": steps, "max_new_tokens": steps, "pad_token_id": 0}
    programs: dict[str, Callable[[], object]] = {
        OURS: lambda: generate(substrate, prompt, kernel, best_of=1, max_new_tokens=steps, suppress_eos=True),
        STOCK: lambda: substrate.model.generate(ids, attention_mask=torch.ones_like(ids), **stock),
    }
    programs[OURS]()  # the first call also packs the weights and finds the vocabulary
    with tempfile.TemporaryDirectory() as folder:
        possible = shutil.which(PROGRAM) and type(substrate.model) is LlamaForCausalLM and ids.is_cpu
        kinds = {PEER: torch.float32, HALF: torch.float16} if possible else {}
        files = {name: export(substrate.model, dtype, Path(folder, f"{dtype}.gguf")) for name, dtype in kinds.items()}
        rows = []
        for turn in range(rounds):
            rows += [(name, 1, turn, steps / timed(work)[1]) for name, work in programs.items()]
            rows += [(name, 1, turn, _llama_cpp(path, ids.shape[1], steps, 1)) for name, path in files.items()]
        rows += [(PEER, texts, 0, _llama_cpp(files[PEER], 1, _BATCH_STEPS, texts)) for texts in batches if files]
    return pd.DataFrame(rows, columns=["program", "texts", "round", "tokens_a_second"])


def export(model: LlamaForCausalLM, dtype: torch.dtype, path: Path) -> Path:
    """The model as a GGUF file, fit for timing only: it has no tokenizer, and its heads are not reordered."""
    config, file = model.config, gguf.GGUFWriter(path, "llama")
    file.add_context_length(config.max_position_embeddings)
    file.add_embedding_length(config.hidden_size)
    file.add_feed_forward_length(config.intermediate_size)
    file.add_block_count(config.num_hidden_layers)
    file.add_head_count(config.num_attention_heads)
    file.add_head_count_kv(config.num_key_value_heads)
    file.add_layer_norm_rms_eps(config.rms_norm_eps)
    file.add_vocab_size(config.vocab_size)
    file.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, weight in model.named_parameters():
        values = weight.detach().to(dtype if weight.ndim > 1 else torch.float32).numpy()
        file.add_tensor(str(names.get_name(name, [".weight", ".bias"])), values)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()
    return path


def _llama_cpp(path: Path, prompt: int, steps: int, texts: int) -> float:
    threads = torch.get_num_threads()
    lengths = f"{steps},2"  # it drops a line that it logs just before it ends, so a short run follows ours
    options = {"-m": path, "-npp": prompt, "-ntg": lengths, "-npl": texts, "-c": texts * 256 * (1 + steps // 200)}
    options |= {"-t": threads, "-tb": threads, "-ngl": 0, "--output-format": "jsonl"}
    command = [PROGRAM, *(str(word) for pair in options.items() for word in pair)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode or not (rows := [line for line in done.stdout.splitlines() if line.startswith("{")]):
        raise OSError(f"{PROGRAM} failed: {done.stderr[-400:]}")
    return json.loads(rows[0])["speed_tg"]
