"""Prints the benchmark's rows, as a Markdown table."""

from measure import Cost


def print_row(measure: str, ours: str, other: str, ratio: str, target: str) -> None:
    print(f"| {measure:<44} | {ours:>12} | {other:>12} | {ratio:>8} | {target:<20} |", flush=True)


def print_gain(measure: str, ours: str, other: str, ratio: float, least: float,
               lower_bound: bool = False) -> None:
    verdict = "met" if ratio >= least else "not shown" if lower_bound else "MISSED"
    over = "> " if lower_bound else ""
    print_row(measure, ours, over + other, f"{over}{ratio:.1f}", f">= {least:g}: {verdict}")


def print_bound(measure: str, ours: str, other: str, ratio: float, most: float) -> None:
    verdict = "met" if ratio <= most else "MISSED"
    print_row(measure, ours, other, f"{ratio:.1f}", f"<= {most:.3g}: {verdict}")


def time_text(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"


def memory_text(cost: Cost) -> str:
    return f"{cost.megabytes:.0f} MB"
