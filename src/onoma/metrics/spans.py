"""Entity precision, recall and F1, pooled over exact (start, end, label) matches."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

LabelledRange = tuple[int, int, str]


@dataclass(frozen=True)
class Tally:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.predicted + self.gold, 1)

    def scores(self) -> dict[str, float]:
        return {
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "support": self.gold,
        }


def tally_by_label(
    gold: Iterable[Collection[LabelledRange]], predicted: Iterable[Collection[LabelledRange]]
) -> dict[str, Tally]:
    correct: Counter[str] = Counter()
    offered: Counter[str] = Counter()
    wanted: Counter[str] = Counter()
    for gold_spans, predicted_spans in zip(gold, predicted, strict=True):
        correct.update(label for _, _, label in set(gold_spans) & set(predicted_spans))
        offered.update(label for _, _, label in predicted_spans)
        wanted.update(label for _, _, label in gold_spans)
    return {
        label: Tally(correct[label], offered[label], wanted[label])
        for label in sorted(offered | wanted)
    }


def tally(
    gold: Iterable[Collection[LabelledRange]], predicted: Iterable[Collection[LabelledRange]]
) -> Tally:
    return sum(tally_by_label(gold, predicted).values(), Tally())


def weibo_groups(by_label: Mapping[str, Tally]) -> dict[str, Tally]:
    """Named entities (NE) and nominal mentions (NM), where the labels tell them apart."""
    if not any(label.endswith((".NAM", ".NOM")) for label in by_label):
        return {}
    return {
        group: sum((count for label, count in by_label.items() if label.endswith(suffix)), Tally())
        for group, suffix in (("NE", ".NAM"), ("NM", ".NOM"))
    }
