"""The training loop: epochs, the best weights by development F1, and checkpoints."""

import copy
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from onoma.errors import InputError
from onoma.progress import clock, say, with_bar
from onoma.training.finder.examples import Examples, add_noise
from onoma.training.finder.network import Network
from onoma.training.finder.settings import FinderSettings

_AVERAGE_EVERY = 4  # steps


@dataclass(frozen=True)
class Lesson:
    """One corpus's part in an epoch: `passes` may be a fraction, or more than 1."""

    examples: Examples
    passes: float = 1.0


class Trainer:
    """Lesson k trains head k. `fingerprint` names the data and settings of this run."""

    def __init__(
        self, network: Network, lessons: Sequence[Lesson], checkpoint: Path, fingerprint: str
    ) -> None:
        self.network, self.lessons = network, lessons
        self.checkpoint, self.fingerprint = checkpoint, fingerprint
        self.settings = network.settings
        self.average = copy.deepcopy(network) if self.settings.averaging else network
        self.weights = _trained_weights(network)
        self.optimizer = _optimizer(self.weights, self.settings)
        self.scores: list[float] = []
        self.best: dict[str, torch.Tensor] = {}

    @property
    def best_epoch(self) -> int:
        """The last of the best: on a small development set, early epochs tie by chance."""
        return len(self.scores) - int(np.argmax(self.scores[::-1]))

    def run(self, development_f1: Callable[[Network], float]) -> None:
        """Train, and leave the best weights in the network."""
        began, done_before = time.monotonic(), len(self.scores)
        while not self._finished():
            loss = self._train_epoch(len(self.scores))
            self.scores.append(development_f1(self.average))
            done = len(self.scores)
            if self.best_epoch == done:
                self.best = copy.deepcopy(_trained_weights(self.average))
            self._save()
            left = (time.monotonic() - began) / (done - done_before) * (self.settings.epochs - done)
            say(
                f"epoch {done}/{self.settings.epochs}  loss {loss:.3f}  "
                f"dev F1 {100 * self.scores[-1]:.2f}  best at epoch {self.best_epoch}  "
                f"time left {clock(left)}"
            )
        self.network.load_state_dict(self.best, strict=False)

    def resume(self) -> None:
        try:
            saved = torch.load(self.checkpoint, map_location="cpu", weights_only=True)
        except (RuntimeError, OSError, EOFError, KeyError, pickle.UnpicklingError):
            raise InputError(f"{self.checkpoint} is damaged; train without --resume") from None
        if saved["fingerprint"] != self.fingerprint:
            raise InputError(
                f"{self.checkpoint} was made with other data or settings; "
                "give the same ones again, or train without --resume"
            )
        self.network.load_state_dict(saved["weights"], strict=False)
        self.average.load_state_dict(saved["average"], strict=False)
        self.optimizer.load_state_dict(saved["optimizer"])
        self.scores, self.best = saved["scores"], saved["best"]
        say(f"resuming after epoch {len(self.scores)}")

    def _finished(self) -> bool:
        done, patience = len(self.scores), self.settings.patience
        # Before the first name is found, there is no gain to wait for.
        stale = patience and any(self.scores) and done - 1 - np.argmax(self.scores) >= patience
        return bool(stale) or done >= self.settings.epochs

    def _train_epoch(self, epoch: int) -> float:
        settings = self.settings
        # Seeding each epoch makes a resumed run equal to an unbroken one.
        random = np.random.default_rng([settings.seed, epoch])
        torch.manual_seed(int(random.integers(2**31)))
        plan = [
            (head, rows)
            for head, lesson in enumerate(self.lessons)
            for rows in lesson.examples.plan(lesson.passes, settings.batch_size, random)
        ]
        order = random.permutation(len(plan)).tolist()
        self.network.train()
        total = 0.0
        for step, index in enumerate(with_bar(order, f"epoch {epoch + 1}/{settings.epochs}")):
            steps_done = epoch * len(plan) + step + 1
            warmth = min(1.0, steps_done / max(settings.warm_up * len(plan), 1))
            for group in self.optimizer.param_groups:
                group["lr"] = group["full_rate"] * warmth * settings.decay**epoch
            head, rows = plan[index]
            batch = add_noise(self.lessons[head].examples.batch(rows), settings, random)
            loss = self.network.loss(batch, head)
            self.optimizer.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(self.weights.values(), settings.clip)
            self.optimizer.step()
            total += loss.item()
            if settings.averaging and (len(plan) - step - 1) % _AVERAGE_EVERY == 0:
                # Early on, the average forgets faster, so that it does not hold the random start.
                memory = min(settings.averaging * len(plan), steps_done / 5)
                self._update_average(min(1.0, _AVERAGE_EVERY / memory))
        return total / len(plan)

    @torch.no_grad()
    def _update_average(self, rate: float) -> None:
        for name, mean in _trained_weights(self.average).items():
            mean.lerp_(self.weights[name], rate)

    def _save(self) -> None:
        state: dict[str, Any] = {
            "fingerprint": self.fingerprint,
            "weights": self.weights,
            "average": _trained_weights(self.average),
            "optimizer": self.optimizer.state_dict(),
            "scores": self.scores,
            "best": self.best,
        }
        partial = self.checkpoint.with_name(self.checkpoint.name + ".partial")
        torch.save(state, partial)
        partial.replace(self.checkpoint)


def _optimizer(weights: dict[str, torch.Tensor], settings: FinderSettings) -> torch.optim.Optimizer:
    by_rate: dict[float, list[torch.Tensor]] = {}
    for name, weight in weights.items():
        rate = settings.bert_learning_rate if ".bert." in name else settings.learning_rate
        by_rate.setdefault(rate, []).append(weight)
    groups = [{"params": group, "full_rate": rate} for rate, group in by_rate.items()]
    if settings.optimizer == "adamax":
        return torch.optim.Adamax(groups, foreach=True)
    return torch.optim.Adam(groups, fused=True)


def _trained_weights(network: Network) -> dict[str, torch.Tensor]:
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
