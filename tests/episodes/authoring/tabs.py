"""An admin page as a browser holds it: opened once, filled in, and saved."""

from html import unescape
from html.parser import HTMLParser

from sprintboard.episodes.services import publishing


class _Inputs(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.values, self._name, self._in_text, self._is_single = {}, None, False, False
        self.feed(text[text.index('id="content-start"') :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and given.get("type") != "submit" and "name" in given:
            if given.get("type") != "checkbox" or "checked" in given:
                default = "on" if given.get("type") == "checkbox" else ""
                self.values.setdefault(given["name"], []).append(given.get("value", default))
        elif tag in ("select", "textarea"):
            self._name, self._in_text = given["name"], tag == "textarea"
            self._is_single = "multiple" not in given
            self.values[self._name] = []
        elif tag == "option" and self._is_single and ("selected" in given or not self.values[self._name]):
            self.values[self._name] = [given["value"]]
        elif tag == "option" and "selected" in given:
            self.values[self._name].append(given["value"])

    def handle_data(self, data):
        if self._in_text:
            self.values[self._name] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._in_text = False


def address_of(row_or_model, view="change"):
    meta = row_or_model._meta
    row = "" if isinstance(row_or_model, type) else f"{row_or_model.pk}/"
    return f"/admin/{meta.app_label}/{meta.model_name}/{row}{view}/"


class Tab:
    def __init__(self, client, row_or_model, view="change"):
        self.client, self.address = client, address_of(row_or_model, view)
        self._show(client.get(self.address))

    def _show(self, response):
        assert response.status_code == 200
        self.context, self.text = getattr(response, "context_data", None), unescape(response.text)
        self._inputs = _Inputs(response.text).values
        self.values = {name: value for name, value in self._inputs.items() if "__prefix__" not in name}

    def add_row(self, prefix, **fields):
        index = int(self.values[f"{prefix}-TOTAL_FORMS"][0])
        self.values[f"{prefix}-TOTAL_FORMS"] = [str(index + 1)]
        for name, value in self._inputs.items():
            if name.startswith(f"{prefix}-__prefix__-"):
                self.values[name.replace("__prefix__", str(index))] = value
        self.values |= {f"{prefix}-{index}-{name}": value for name, value in fields.items()}
        return self

    def save(self, changes=None, **more):
        """True if it was saved. Otherwise the tab shows the form that came back."""
        response = self.client.post(self.address, self.values | (changes or {}) | more)
        if response.status_code == 302:
            self.went_to = response["Location"]
            return True
        self._show(response)
        return False

    @property
    def errors(self):
        """By the input's name."""
        inlines = self.context["inline_admin_formsets"]
        forms = [self.context["adminform"].form, *(form for inline in inlines for form in inline.formset)]
        return {form.add_prefix(name): " ".join(said) for form in forms for name, said in form.errors.items()}


def work():
    """What a worker would do."""
    publishing.run_validations(list(publishing.waiting_validations()))
