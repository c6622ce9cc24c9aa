"""Edits to the small parts of a workbook. Unlike ElementTree, minidom keeps namespace prefixes,
which Excel relies on.
"""

from typing import cast
from xml.dom import minidom


def root_of(content: bytes) -> minidom.Element:
    return cast(minidom.Element, minidom.parseString(content).documentElement)


def serialized(root: minidom.Element) -> bytes:
    return cast(minidom.Document, root.ownerDocument).toxml("utf-8")


def children(parent: minidom.Element, *path: str) -> list[minidom.Element]:
    found = [parent]
    for name in path:
        below = (node for above in found for node in above.childNodes)
        found = [n for n in below if isinstance(n, minidom.Element) and n.localName == name]
    return found


def add(
    parent: minidom.Element, tag: str, before: minidom.Element | None = None, **attributes: object
) -> minidom.Element:
    """A new child in its parent's namespace."""
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    child = cast(minidom.Document, parent.ownerDocument).createElementNS(parent.namespaceURI, name)
    for key, value in attributes.items():
        child.setAttribute(key, str(value))
    parent.insertBefore(child, before)
    return child
