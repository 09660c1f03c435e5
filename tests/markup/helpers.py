from html.parser import HTMLParser

from cardgen.model.prose import Prose, Run


def card(*parts):
    return Prose(tuple(Run("markup", part) if isinstance(part, str) else part for part in parts))


def rule(*parts):
    return Prose(card(*parts).runs, blocks=True)


class Page(HTMLParser):
    """The text and tags of some HTML. Fails if the tags do not nest."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes, self._open = "", set(), [], []
        self.feed(html)
        self.close()
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes
        if tag not in ("br", "hr", "img", "input", "meta"):
            self._open.append(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data.replace("\xa0", " ")
