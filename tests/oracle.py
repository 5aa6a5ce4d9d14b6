"""The paper's procedure, transcribed literally: one cell at a time, no cache, nothing from semlenia."""

import math

import numpy as np
import torch


def vectors(model, tokenizer, geometry):
    """Token vectors, and the matrix that takes a hidden state into their space, in float64."""
    rows = model.get_output_embeddings().weight.detach().double().numpy()
    if geometry == "paper":
        return rows, np.eye(rows.shape[1])
    centred = rows[: len(tokenizer)] - rows[: len(tokenizer)].mean(0)
    _, singular, right = np.linalg.svd(centred, full_matrices=False)
    scale = np.maximum(singular, 1e-3 * singular.max()) / math.sqrt(len(centred))
    return centred @ right.T / scale, right.T * scale


def cosine(a, b):
    return a @ b / (np.maximum(np.linalg.norm(a, axis=-1), 1e-12) * np.linalg.norm(b))


def growth(u, mu, sigma):
    if u < mu - sigma * math.sqrt(2 * math.log(2)):
        return 0.0
    return 2 * math.exp(-((u - mu) ** 2) / (2 * sigma**2)) - 1


def next_stress(decay, stress, tokens, closeness):
    grams = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    signals = {"concept": closeness >= decay["nearness"], "repetition": bool(grams) and grams[-1] in grams[:-1]}
    return stress * 0.5 ** (1 / decay["half_life"]) + decay["load"] * any(signals[name] for name in decay["signals"])


@torch.no_grad()
def run(model, tokenizer, prompt, words, geometry, mu, sigma, alpha, seed, steps, rule="lenia", decay=None):
    tokens, state_map = vectors(model, tokenizer, geometry)
    firsts = [tokenizer.encode(" " + word, add_special_tokens=False)[0] for word in words]
    concept = tokens[firsts]
    kernel = (concept / np.linalg.norm(concept, axis=1, keepdims=True)).mean(0)
    field = torch.zeros(model.get_output_embeddings().weight.shape[0])
    field[: len(tokens)] = torch.from_numpy(cosine(tokens, kernel))
    stops = np.ravel(model.generation_config.eos_token_id).tolist()

    torch.manual_seed(seed)
    ids, result = (
        tokenizer.encode(prompt),
        {"token_ids": [], "potential": [], "growth": [], "perplexity": [], "loss": []},
    )
    stress = decay["start"] if decay else 0
    for _ in range(steps):
        output = model(torch.tensor([ids]), output_hidden_states=True, use_cache=False)
        u = (cosine(output.hidden_states[-1][0, -1].double().numpy() @ state_map, kernel) + 1) / 2
        g = growth(u, mu, sigma) if rule == "lenia" else {"linear": 1.0, "none": 0.0}[rule]
        gain = alpha * g * (math.exp(-stress) if g > 0 else 1)
        p = torch.softmax((output.logits[0, -1] + gain * field) / 0.8, dim=-1)
        token = torch.multinomial(p, 1).item()
        loss = -torch.log_softmax(output.logits[0, -1], dim=-1)[token].item()
        for name, value in zip(result, (token, u, g, 1 / max(p[token].item(), 1e-10), loss), strict=True):
            result[name].append(value)
        ids.append(token)
        if decay:
            stress = next_stress(decay, stress, result["token_ids"], field[token] / field[firsts].mean())
        if token in stops:
            break
    return result


def check(sweep, substrate):
    """Assert that every run of a sweep is the oracle's."""
    about, settings = sweep.provenance, sweep.provenance["settings"]
    task = substrate.model, substrate.tokenizer, about["prompt"], about["words"], about["geometry"]
    for ours in sweep:
        cell = ours.mu, ours.sigma, ours.alpha, ours.seed
        expected = run(*task, *cell, settings["max_new_tokens"], settings["rule"], settings["decay"])
        assert ours.token_ids == expected["token_ids"]
        np.testing.assert_allclose(ours.potential, expected["potential"], rtol=1e-4)
        np.testing.assert_allclose(ours.perplexity, expected["perplexity"], rtol=1e-4)
        np.testing.assert_allclose(ours.growth, expected["growth"], atol=1e-3)
        np.testing.assert_allclose(ours.loss, expected["loss"], atol=1e-4)
