"""`make compare`: the claims as they now come out, beside those that are committed."""

import json
import subprocess
import sys
from collections import Counter

from .study import Study

Row = dict[str, str]
SAME, MOVED, CHANGED = "the same", "other numbers, same verdict", "ANOTHER VERDICT"
_ABSENT = {"verdict": "absent", "measured": ""}


def compare(study: Study) -> None:
    """Print a line a claim, and both measurements where they differ. It fails if any verdict does."""
    name = f"figures/{study.profile}/claims.json"
    if not (path := study.root / name).exists():
        raise FileNotFoundError(f"There is no {name}: run `make repro` first.")
    shown = subprocess.run(["git", "show", f"HEAD:./{name}"], cwd=study.root, capture_output=True, check=False)
    if shown.returncode:
        raise ValueError(f"Git holds no {name} to compare with: {shown.stderr.decode().strip()}")
    found = differences(json.loads(shown.stdout), json.loads(path.read_bytes()))
    for claim, (kind, then, now) in found.items():
        print(f"{claim}  {kind}: {now['verdict']}")
        for when, row in (("committed", then), ("now", now)) if kind != SAME else ():
            print(f"     {when:>9}: {row['verdict']}. {row['measured']}")
    counts = Counter(kind for kind, _, _ in found.values())
    print(f"\nOf {len(found)} claims, {counts[SAME]} are the same, {counts[MOVED]} have other numbers, and ", end="")
    print(f"{counts[CHANGED]} have another verdict.")
    if counts[CHANGED]:
        sys.exit(1)


def differences(committed: list[Row], fresh: list[Row]) -> dict[str, tuple[str, Row, Row]]:
    """For each claim of either list: how it differs, and its two rows."""
    before, after = ({row["id"]: row for row in rows} for rows in (committed, fresh))
    found = {}
    for claim in before | after:
        then, now = before.get(claim, _ABSENT), after.get(claim, _ABSENT)
        kind = CHANGED if then["verdict"] != now["verdict"] else MOVED if then["measured"] != now["measured"] else SAME
        found[claim] = kind, then, now
    return found
