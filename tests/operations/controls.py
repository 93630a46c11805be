"""Finds what a page lets its reader post."""

from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open_form, self.controls = {}, None, []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.open_form = attributes.get("id", self.getpos())
            self.forms[self.open_form] = attributes
        elif "hx-post" in attributes:
            self.controls.append((None, attributes))
        elif tag == "button" and attributes.get("type", "submit") == "submit":
            self.controls.append((attributes.get("form", self.open_form), attributes))

    def handle_endtag(self, tag):
        if tag == "form":
            self.open_form = None


def posting_controls(page):
    """The address to which each button posts. It is empty for the page's own."""
    parser = _Controls()
    parser.feed(page)
    for form_id, control in parser.controls:
        attributes = parser.forms.get(form_id, {}) | control
        if "hx-post" in attributes or attributes.get("method") == "post":
            yield attributes.get("formaction") or attributes.get("hx-post") or attributes.get("action", "")
