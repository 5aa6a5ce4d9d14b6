"""The substrate: a causal language model and its tokenizer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from _semlenia_shared.files import public_name
from _semlenia_shared.models.arithmetic import leave_fast_nf4, require_capped_attention
from _semlenia_shared.models.compiled import eagerly, uncompiled
from _semlenia_shared.models.layers import context_of
from _semlenia_shared.models.loading import cached_commit, load_model, require_causal
from _semlenia_shared.models.matmul import Forwards, fast_forwards, fast_linear_layers

from ..dose.keywords import keywords
from ..method.geometry import Geometry, GeometryName
from ..method.kernel import Kernel, Words
from ..method.spelling import Speller
from .attention import grouped_decoding
from .head import head_device, head_rows, watch_states

Prompt = str | list[dict[str, str]]


class Substrate:
    """Any loaded Hugging Face causal language model, with its tokenizer. The model is never changed."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        if not hasattr(model, "get_output_embeddings"):
            raise TypeError("Substrate takes a loaded model. To load one by name, use Substrate.load(name).")
        self.model, self.tokenizer = uncompiled(model), tokenizer
        self.name: str = public_name(model.config.name_or_path) or model.config.model_type
        require_causal(self.name, model.config, model.get_output_embeddings() is not None)
        require_capped_attention(model)
        self.revision: str | None = getattr(model.config, "_commit_hash", None)
        self._whitened: tuple[tuple[int, int], Geometry] | None = None

    @classmethod
    def load(
        cls,
        name: str,
        *,
        dtype: str | torch.dtype | None = None,
        device: str | torch.device | dict[str, Any] | None = None,
        quantization: str | None = None,
        revision: str | None = None,
    ) -> "Substrate":
        """Load a causal language model and its tokenizer.

        Args:
            name: on the Hugging Face hub, or a folder.
            dtype: float32, float16 or bfloat16. By default float32, but on a GPU the model's own 16-bit type.
            device: a device, "auto" or a device map. By default GPUs are used if there are any.
            quantization: "nf4" for four-bit weights, which needs bitsandbytes.
            revision: a commit or branch on the hub.

        Returns:
            A `Substrate`.
        """
        model = load_model(str(name), dtype, device, quantization, revision)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision, trust_remote_code=False)
        substrate = cls(model, tokenizer)
        substrate.revision = cached_commit(str(name), revision)
        return substrate

    def kernel(self, words: Words, geometry: GeometryName = "whitened") -> Kernel:
        """Make a concept from a few words.

        Args:
            words: about five common words or phrases, best if each word is a single token. A dict gives each a
                weight, and a negative one points the concept away from that word.
            geometry: the space in which cosines are taken: "whitened", or "paper" for the paper's literal one.

        Returns:
            A `Kernel`, for use with this substrate.
        """
        if geometry not in ("whitened", "paper"):
            raise ValueError(f"geometry must be 'whitened' or 'paper', not {geometry!r}.")
        rows = head_rows(self.head)
        if geometry == "paper":
            return Kernel(words, self.tokenizer, Geometry("paper", rows), len(rows))
        state = rows.data_ptr(), 0 if rows.is_inference() else rows._version  # changes if the head is moved or trained
        if self._whitened is None or self._whitened[0] != state:
            self._whitened = state, Geometry.whitened(rows[: len(self.tokenizer)])
        return Kernel(words, self.tokenizer, self._whitened[1], len(rows))

    def kernel_from_text(self, text: str | Sequence[str], geometry: GeometryName = "whitened") -> Kernel:
        """Make a concept from the most telling words of an example. `kernel.weights` shows which were taken.

        Args:
            text: a passage in the wanted vein, or a list of them.
            geometry: as in `kernel`.

        Returns:
            A `Kernel`, for use with this substrate.
        """
        return self.kernel(
            keywords([text] if isinstance(text, str) else list(text), self.tokenizer, self.read), geometry
        )

    def __repr__(self) -> str:
        return f"Substrate({self.name!r}, {self.model.dtype}, {self.model.device})"

    @property
    def head(self) -> Any:
        return self.model.get_output_embeddings()

    @property
    def context(self) -> int | None:
        """The most tokens that the model can attend over, if it has such a limit."""
        limit = context_of(self.model)
        return limit if isinstance(limit, int) else None

    @property
    def stop_ids(self) -> list[int]:
        """The end-of-sequence tokens that `model.generate` would stop at: one, several or none."""
        stops = getattr(self.model, "generation_config", self.model.config).eos_token_id
        return [stops] if isinstance(stops, int) else list(stops or [])

    def encode(self, prompt: Prompt, template: Mapping[str, Any] | None = None) -> list[int]:
        """Turn a prompt into tokens.

        Args:
            prompt: text, which is taken as it is, or chat messages, which go through the model's chat template.
                A last message from the assistant is continued.
            template: options for the chat template, such as {"enable_thinking": False}.

        Returns:
            The token ids.
        """
        if not isinstance(prompt, str | list) or not all(isinstance(turn, str | dict) for turn in prompt):
            raise TypeError(f"The prompt must be text or a list of chat messages, not {prompt!r}.")
        if isinstance(prompt, str):
            if template:
                raise ValueError("`template` has options for chat messages, and this prompt is plain text.")
            whole = {"add_special_tokens": not self._is_rendered(prompt)}
            ids = self.tokenizer.encode(prompt, **whole) if prompt.strip() else []
        elif any(isinstance(turn, str) for turn in prompt):
            raise TypeError("Give one prompt at a time: a list must hold chat messages, not texts.")
        elif prompt and not (self.tokenizer.chat_template or "chat_template" in (template or {})):
            raise ValueError(f"{self.name!r} has no chat template: give the prompt as text.")
        else:
            begun = bool(prompt) and prompt[-1].get("role") == "assistant"
            options = dict(template or {})
            goes_on = options.setdefault("continue_final_message", begun and not options.get("add_generation_prompt"))
            options = {"add_generation_prompt": not goes_on} | options | {"tokenize": True, "return_dict": True}
            ids = prompt and self.tokenizer.apply_chat_template(prompt, **options)["input_ids"]
        if not ids:
            raise ValueError("The prompt is empty: give the model some text to continue.")
        return ids

    def decode(self, ids: list[int], after: int, *, special: bool = False) -> str:
        """Turn tokens into text.

        Args:
            ids: the tokens.
            after: the token before them. Without it, some tokenizers drop the first space.
            special: whether to keep tokens such as end-of-sequence.

        Returns:
            The text of `ids` alone.
        """
        return Speller(self.tokenizer, special).text(ids, after)

    def require_own(self, kernel: Kernel) -> None:
        """Refuse a kernel of another model, or a list of words given in its place.

        Args:
            kernel: what a caller gave as a kernel.
        """
        if not isinstance(kernel, Kernel):
            raise TypeError(f"Expected a kernel, made by substrate.kernel(words), not {kernel!r}.")
        if not kernel.was_made_from(head_rows(self.head)):
            raise ValueError(f"This kernel was made for another model than {self.name!r}.")

    def read(self, ids: list[int], *, every: bool = True) -> tuple[torch.Tensor, torch.Tensor]:
        """Run the model over some tokens, with no steering.

        Args:
            ids: the tokens.
            every: if false, only the last token gets logits, which is faster.

        Returns:
            The logits [length, vocabulary] and the states [length, width] after each, both on the head's device.
        """
        with torch.no_grad(), self._evaluating(), watch_states(self.head, every) as states:
            logits = self.model(torch.tensor([ids], device=self.model.device), use_cache=False).logits
        own, device = slice(-len(ids), None), head_device(self.head)  # prompt tuning adds places before them
        return logits[0, own].to(device, torch.float32), states[0][0, own].to(device)

    @contextmanager
    def running(self, forwards: Forwards | None = None) -> Iterator[None]:
        """No gradients, no dropout and the fast kernels, all undone afterwards.

        Args:
            forwards: kernels that were prepared earlier, for work that stops and starts.

        Returns:
            A context manager.
        """
        forwards = prepared(self.model) if forwards is None else forwards
        with torch.no_grad(), self._evaluating(), fast_linear_layers(self.model, forwards), grouped_decoding():
            yield

    def _is_rendered(self, text: str) -> bool:
        """Whether a text already begins as the tokenizer or its chat template would have begun it."""
        added = self.tokenizer.added_tokens_decoder.values() if self.tokenizer.chat_template else ()
        openings = [self.tokenizer.bos_token, *(token.content for token in added if token.special)]
        return text.startswith(tuple(filter(None, openings)))

    @contextmanager
    def _evaluating(self) -> Iterator[None]:
        training, slowed = [one for one in self.model.modules() if one.training], leave_fast_nf4(self.model)
        if training:
            self.model.eval()
        try:
            with eagerly():
                yield
        finally:
            for module in training:
                module.training = True
            for layer in slowed:
                layer.support_avx512bf16_for_cpu = True


def prepared(model: Any) -> Forwards:
    """The fast kernels of a model as it now is, for `Substrate.running`."""
    from .blocks import lean_forwards  # transformers' models take seconds to import, and a stored sweep needs none

    forwards = fast_forwards(model)
    return forwards | lean_forwards(model, forwards)
