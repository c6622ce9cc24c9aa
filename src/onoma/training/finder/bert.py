"""BERT as the source of character vectors (the HSB paper, section 4.3).

Every character is one word piece, so pieces and characters correspond exactly: in Latin words
and numbers too, and where BERT has only its unknown piece to offer.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from onoma.errors import InputError
from onoma.finder.folding import Folding
from onoma.finder.windows import WINDOW

# Chinese BERT lacks these marks, which are everywhere in Chinese text.
_STAND_INS = str.maketrans("“”‘’—…", "\"\"''-.")
_FIRST, _LAST = -2, -1  # where `pieces` keeps [CLS] and [SEP]


class Bert(nn.Module):
    """`pieces` gives the word piece for each character id."""

    pieces: Tensor

    def __init__(self, bert: Any, pieces: Tensor, frozen_layers: int) -> None:
        super().__init__()
        self.bert = bert
        self.size: int = bert.config.hidden_size
        self.register_buffer("pieces", pieces)
        for name, weight in bert.named_parameters():
            layer = next((int(part) for part in name.split(".") if part.isdigit()), None)
            lower = "embeddings" in name if layer is None else layer < frozen_layers
            weight.requires_grad_(not (frozen_layers and lower) and "pooler" not in name)

    @classmethod
    def from_config(cls, config: bytes, pieces: Tensor, frozen_layers: int) -> "Bert":
        from transformers import AutoConfig, AutoModel

        build: Any = AutoModel.from_config
        return cls(build(AutoConfig.for_model(**json.loads(config))), pieces, frozen_layers)

    def config(self) -> bytes:
        text: str = self.bert.config.to_json_string()
        return text.encode()

    def forward(self, characters: Tensor, lengths: Tensor) -> Tensor:
        steps = torch.arange(characters.shape[1] + 2, device=characters.device)
        pieces = nn.functional.pad(self.pieces[characters], (1, 1))
        pieces = torch.where(steps == 0, self.pieces[_FIRST], pieces)
        pieces = torch.where(steps > lengths[:, None], self.pieces[_LAST], pieces)
        mask = (steps <= lengths[:, None] + 1).long()
        states: Tensor = self.bert(input_ids=pieces, attention_mask=mask)[0]
        return states[:, 1:-1]


def load_bert(
    checkpoint: str, seen: Iterable[str], folding: Folding, frozen_layers: int
) -> tuple[Sequence[str], Bert]:
    """The character vocabulary, which holds all that the checkpoint knows, and the module."""
    import transformers

    library: Any = transformers
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    try:
        tokenizer = library.AutoTokenizer.from_pretrained(checkpoint)
        bert = library.AutoModel.from_pretrained(checkpoint, dtype=torch.float32)
    except (OSError, ValueError) as error:
        raise InputError(
            f"the checkpoint {checkpoint!r} cannot be loaded ({str(error).splitlines()[0]}); "
            "set `bert` in the recipe to a local folder or a name on huggingface.co"
        ) from None
    positions = getattr(bert.config, "max_position_embeddings", WINDOW + 2)
    if positions < WINDOW + 2 or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
        raise InputError(
            f"the checkpoint {checkpoint!r} is not an encoder with {WINDOW + 2} positions or "
            "more; name one like google-bert/bert-base-chinese"
        )
    known = folding.fold_words([piece for piece in tokenizer.get_vocab() if len(piece) == 1])
    characters = sorted({*known, *seen, *map(chr, _STAND_INS)} - {""})

    def piece(character: str) -> int:
        # SentencePiece puts a word-start mark first, so the character's own piece is the last.
        for text in character, character.translate(_STAND_INS):
            ids = tokenizer.encode(text, add_special_tokens=False)
            if ids and ids[-1] != tokenizer.unk_token_id:
                return int(ids[-1])
        return int(tokenizer.unk_token_id)

    special = [tokenizer.cls_token_id, tokenizer.sep_token_id]
    pieces = torch.tensor([tokenizer.unk_token_id, *map(piece, characters), *special])
    return characters, Bert(bert, pieces, frozen_layers)
