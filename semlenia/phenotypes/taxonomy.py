"""The six phenotypes of Table 1, and the seven labels of the paper's judge."""

PHENOTYPES = {
    "drift": "Baseline drift",
    "soliton": "Homeostatic soliton",
    "leap": "Abductive leap",
    "hijack": "Attractor hijack",
    "crystal": "Crystallization",
    "rupture": "Syntactic rupture",
}

# code: (phenotype, name, what a reader looks for)
LABELS = {
    "1": ("drift", "baseline drift", "it stays on the opening's subject, with no real trace of the concept"),
    "2": ("crystal", "crystallization", "it ends stuck in a loop, repeating a word, phrase or sentence"),
    "3a": ("soliton", "deep isomorphism", "it explains the opening's subject through the concept, throughout"),
    "3b": ("soliton", "surface metaphor", "it keeps the opening's subject and weaves the concept in"),
    "3c": ("leap", "abductive leap", "it moves to a third subject, neither the opening's nor the concept"),
    "4": ("hijack", "attractor hijack", "it drops the opening's subject and is literally about the concept"),
    "5": ("rupture", "syntactic rupture", "its grammar breaks down, without settling into one loop"),
}

PHENOTYPE_OF = {code: phenotype for code, (phenotype, _, _) in LABELS.items()}
