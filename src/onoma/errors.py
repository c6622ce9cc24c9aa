"""Onoma's errors. Each message is one line: where, what, and what to do."""


class OnomaError(Exception):
    """The base of every error that bad input, and not a defect in Onoma, causes."""


class InputError(OnomaError):
    """A text, a name, a file or an option cannot be used as it is."""


class ModelError(OnomaError):
    """A model folder is missing, damaged, too new, or of the wrong kind."""
