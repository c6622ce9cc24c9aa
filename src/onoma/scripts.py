"""Which texts are Onoma's business."""

from onoma.chinese.script import has_han
from onoma.khmer.normalize import has_khmer


def has_script(text: str) -> bool:
    return has_khmer(text) or has_han(text)
