"""Feature templates. `onoma.romanizer.features` defines the tracks."""


def _run(track: str, first: int, last: int) -> str:
    return " ".join(f"{track}[{offset}]" for offset in range(first, last + 1))


def _runs(size: int) -> list[str]:
    """Every run of `size` letters that holds the current one."""
    return [_run("letter", first, first + size - 1) for first in range(1 - size, 1)]


# The Khmer paper, section 4.4: single letters from -2 to 2, then pairs and triples.
PAPER = [*(f"letter[{offset}]" for offset in range(-2, 3)), *_runs(2), *_runs(3)]

# KyTea with -charw 3 -charn 3: n-grams of the window without the grapheme, bridging the gap.
# Each holds `letter[0]` since each grapheme has its own classifier; alone, that is the bias.
_WINDOW = (-3, -2, -1, 1, 2, 3)
KYTEA = [
    "letter[0]",
    *(
        " ".join(["letter[0]", *(f"{track}[{offset}]" for offset in _WINDOW[start : start + size])])
        for track in ("letter", "type")
        for size in (1, 2, 3)
        for start in range(len(_WINDOW) - size + 1)
    ),
]

# Longer runs learn the common parts of names; series and shapes carry over to unseen syllables.
RICH = [
    "letter[0]",
    *_runs(2),
    *_runs(3),
    *_runs(4),
    _run("letter", -2, 2),
    _run("letter", -4, 0),
    "letter[0] letter[-2]",
    "letter[0] letter[2]",
    "letter[0] series[0]",
    "letter[0] series[0] series_before[0]",
    "letter[0] series[0] letter[1]",
    "letter[0] series[0] letter[1] letter[2]",
    "letter[0] series[0] shape[1] letter[2]",
    f"letter[0] series[0] {_run('shape', 1, 3)}",
    f"letter[0] {_run('shape', -3, -1)}",
    f"letter[0] {_run('shape', -2, 2)}",
    f"letter[0] {_run('shape', -4, 4)}",
    f"letter[0] letter[1] {_run('shape', 2, 3)}",
    "cluster[0]",
    "cluster[0] before[0]",
    "cluster[0] after[0]",
    "cluster[0] before[0] after[0]",
    "cluster[0] after[0] beyond[0]",
    "name[0]",
    _run("shape", 0, 2),
    _run("shape", -2, 2),
]

# The model of pronunciation has ten times the data, and runs before every spelling: so, fewer.
SOUND_MODEL = [
    "letter[0]",
    *_runs(2),
    *_runs(3),
    "letter[0] series[0] series_before[0]",
    "letter[0] series[0] letter[1] letter[2]",
    "letter[0] series[0] shape[1] letter[2]",
    f"letter[0] series[0] {_run('shape', 1, 3)}",
    f"letter[0] {_run('shape', -2, 2)}",
    f"letter[0] {_run('shape', -4, 4)}",
    "cluster[0] before[0]",
    "cluster[0] after[0]",
    "cluster[0] before[0] after[0]",
    "cluster[0] after[0] beyond[0]",
]

# What a model of pronunciation, run first, says of the grapheme and its neighbours.
SOUND = [
    "letter[0] sound[0]",
    "letter[0] sound[0] sound[1]",
    "letter[0] sound[-1] sound[0]",
    "letter[0] sound[0] sound[1] sound[2]",
    "letter[0] sound[0] letter[1]",
    "shape[0] sound[0]",
    "shape[0] sound[0] sound[1]",
    "shape[0] sound[0] letter[1] shape[2]",
]

# Word breaks need to know only where syllables and common words end.
BREAKS = [
    _run("label", -2, 1),
    _run("label", -3, -1),
    _run("shape", -3, 3),
    _run("shape", -2, 5),
    _run("letter", -2, 1),
    _run("letter", -4, -1),
    _run("letter", -6, -1),
    _run("letter", 0, 3),
    "before[0]",
    "cluster[0]",
    "cluster[0] before[0]",
    "cluster[0] after[0]",
    "cluster[0] after[0] beyond[0]",
    "before[-1] before[0] shape[-1]",
]


def by_kind(templates: list[str]) -> list[str]:
    """Each template twice: shared by all kinds of name, and apart for each."""
    return [*templates, *(f"{template} kind[0]" for template in templates)]
