"""Side-by-side timings, printed as rows of a Markdown table."""

import time
from collections.abc import Callable

HEADER = "| Task | Ours (s) | Peer | Peer (s) | Times faster |\n|---|---|---|---|---|"


def seconds(call: Callable[[], object], budget: float = 1.0) -> float:
    """The best time of as many calls as fit the budget. The first call may compile or load."""
    times: list[float] = []
    while sum(times[1:]) < budget and len(times) < 200:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def once(call: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    """For calls too slow to repeat."""
    start = clock()
    call()
    return clock() - start


def report(task: str, ours: float, peers: dict[str, float] | None = None) -> None:
    for name, theirs in (peers or {}).items():
        print(f"| {task} | {ours:.3g} | {name} | {theirs:.3g} | {theirs / ours:.1f} |", flush=True)
    if not peers:
        print(f"| {task} | {ours:.3g} | | | |", flush=True)
