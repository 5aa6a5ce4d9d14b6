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


def direction(tokens, tokenizer, weights):
    """A kernel from weighted words. Each word of a phrase is one token here, and counts by its length."""
    total = 0
    for phrase, weight in weights.items():
        parts = [tokens[tokenizer.encode(word)[0]] for word in phrase.split()]
        mean = sum(len(word) * part / np.linalg.norm(part) for word, part in zip(phrase.split(), parts, strict=True))
        total = total + weight * mean / np.linalg.norm(mean)
    return total


def flat_top(cosines, near, far):
    shares = np.zeros(len(cosines))
    for rank, token in enumerate(np.argsort(-cosines, kind="stable"), 1):
        if cosines[token] > 0 and rank < far:
            shares[token] = 1 if rank <= near else math.log(far / rank) / math.log(far / near)
    return shares


def truncated(scores, top_k, top_p):
    """Keep the k likeliest, and of those the fewest that make up p."""
    order = scores.argsort(descending=True).tolist()[: top_k or None]
    shares, kept = scores[order].softmax(0).tolist(), torch.full_like(scores, -torch.inf)
    for place, token in enumerate(order):
        if sum(shares[:place]) < (top_p or 2):
            kept[token] = scores[token]
    return kept


@torch.no_grad()
def several(model, tokenizer, prompt, loops, seed, steps, temperature=0.8, top_k=None, top_p=None):
    """Any loops at once. Each is a dict of `weights`, `alpha` and `respond(u, step)`, and perhaps `slow`, `decay`,
    `tire(stress, tokens, g)` and `field(cosines, logits, tokens)`. Returns the tokens, and gains [steps, loops]."""
    tokens, state_map = vectors(model, tokenizer, "whitened")
    torch.manual_seed(seed)
    ids, new, gains = tokenizer.encode(prompt), [], []
    states = [{"stress": loop.get("decay", {}).get("start", 0), "u": 0} for loop in loops]
    for step in range(steps):
        output = model(torch.tensor([ids + new]), output_hidden_states=True, use_cache=False)
        logits, scores = output.logits[0, -1].numpy(), output.logits[0, -1].clone()
        gains.append([])
        for loop, own in zip(loops, states, strict=True):
            kernel, own["cosines"] = direction(tokens, tokenizer, loop["weights"]), np.zeros(len(logits))
            own["cosines"][: len(tokens)] = cosine(tokens, kernel)
            u = (cosine(output.hidden_states[-1][0, -1].double().numpy() @ state_map, kernel) + 1) / 2
            own["u"] += (u - own["u"]) / min(loop.get("slow", 1), step + 1)
            own["g"] = loop["respond"](own["u"], step)
            gains[-1].append(loop["alpha"] * own["g"] * (math.exp(-own["stress"]) if own["g"] > 0 else 1))
            field = loop["field"](own["cosines"], logits, new) if "field" in loop else own["cosines"]
            scores += gains[-1][-1] * torch.from_numpy(field).float()
        if temperature:
            new.append(torch.multinomial(truncated(scores / temperature, top_k, top_p).softmax(0), 1).item())
        else:
            new.append(scores.argmax().item())
        for loop, own in zip(loops, states, strict=True):
            if "decay" in loop:
                firsts = [tokenizer.encode(word)[0] for word in loop["weights"]]
                closeness = own["cosines"][new[-1]] / own["cosines"][firsts].mean()
                own["stress"] = next_stress(loop["decay"], own["stress"], new, closeness)
            elif "tire" in loop:
                own["stress"] = loop["tire"](own["stress"], new, own["g"])
        if new[-1] in np.ravel(model.generation_config.eos_token_id):
            break
    return new, np.array(gains)
