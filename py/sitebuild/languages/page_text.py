"""The messages of a rendered page. js_shim/language/page_text.js finds the same ones, to replace them.

An element with words of its own is one message, from its first word or phrase to its last. Elements within that are
numbered, as in "Gravity <0>paints.</0>", and those that are not plain phrases stand empty and are read on their own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

ATTRIBUTES = ("aria-label", "title", "placeholder", "alt", "label")
PHRASES = {"a", "abbr", "b", "code", "em", "i", "kbd", "output", "span", "strong", "sub", "sup"}
UNTRANSLATED = {"script", "style", "noscript", "pre", "code"}
VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


@dataclass
class Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    nodes: list["Element | str"] = field(default_factory=list)

    @property
    def untranslated(self) -> bool:
        return self.tag in UNTRANSLATED or self.attributes.get("translate") == "no"

    @property
    def quoted(self) -> bool:
        return self.tag in PHRASES and not self.untranslated and all(isinstance(node, str) for node in self.nodes)


class _Tree(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.open = [Element("")]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[-1].nodes.append(element := Element(tag, dict(attrs)))
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].nodes.append(data)


def page_messages(html: str) -> Iterator[tuple[str, str | None]]:
    """Each with its context, if its element has a `data-context`. A lone letter or a whole number is no message."""
    for message, context in _messages(_Tree(html).open[0]):
        if re.search(r"[^\W\d]{2}|\d[.,]\d", message):
            yield re.sub("[ \t\n]+", " ", message).strip(), context


def _messages(element: Element, quoted: bool = False) -> Iterator[tuple[str, str | None]]:
    if element.untranslated:
        return
    context = element.attributes.get("data-context")
    yield from ((text, context) for name in ATTRIBUTES if (text := element.attributes.get(name)))
    spoken = not quoted and any(isinstance(node, str) and node.strip() for node in element.nodes)
    if spoken:
        yield _sentence(element.nodes), context
    for child in element.nodes:
        if isinstance(child, Element):
            yield from _messages(child, spoken and child.quoted)


def _sentence(nodes: list[Element | str]) -> str:
    wordy = [at for at, node in enumerate(nodes) if (node.strip() if isinstance(node, str) else node.tag in PHRASES)]
    text, count = "", 0
    for node in nodes[wordy[0] : wordy[-1] + 1]:
        if isinstance(node, str):
            text += node
        else:
            text += f"<{count}>{''.join(map(str, node.nodes)) if node.quoted else ''}</{count}>"
            count += 1
    return text
