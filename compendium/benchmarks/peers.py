"""llama.cpp, which is the fastest program that writes with such a model on a CPU. conda-forge has a build."""

import json
import subprocess
import tempfile
from pathlib import Path

import gguf
import torch
from transformers import LlamaForCausalLM

PROGRAM = "llama-batched-bench"


def export(model: LlamaForCausalLM, path: Path) -> Path:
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
        file.add_tensor(str(names.get_name(name, [".weight", ".bias"])), weight.detach().float().numpy())
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()
    return path


def seconds_a_token(model: LlamaForCausalLM, texts: int, steps: int) -> float:
    """In float32, for so many unsteered texts side by side. Its benchmark leaves out the prompt and the sampling."""
    threads = torch.get_num_threads()
    lengths = f"{steps},2"  # it drops a line that it logs just before it ends, so a short run follows ours
    options = {"-npp": 1, "-ntg": lengths, "-npl": texts, "-c": texts * 256, "-t": threads, "-tb": threads, "-ngl": 0}
    with tempfile.TemporaryDirectory() as folder:
        options |= {"-m": export(model, Path(folder, "model.gguf")), "--output-format": "jsonl"}
        command = [PROGRAM, *(str(word) for pair in options.items() for word in pair)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return 1 / next(json.loads(line) for line in lines if line.startswith("{"))["speed_tg"]
