"""The one widget. It shows any app in Jupyter, and only carries messages."""

from anywidget import AnyWidget
from traitlets import Dict, Unicode

from grader.apps.page.app import App, Message, script_of, style_of
from grader.apps.page.pages import source


class Bridge(AnyWidget):
    """Its state never changes or grows.

    `opening` is the reply to "show", sent ahead, so that the app appears while the kernel is busy.
    """

    _esm = source("hosts/jupyter/bridge.js")
    # Not `_css`: anywidget keeps one sheet for each class, so the quiz would undress a lab.
    sheet = Unicode().tag(sync=True)
    script = Unicode().tag(sync=True)
    opening = Dict(default_value=None, allow_none=True).tag(sync=True)

    def __init__(self, app: App, label: str, opening: Message | None = None) -> None:
        super().__init__(script=script_of(app.name), sheet=style_of(app.name), opening=opening)
        self.app, self.label = app, label
        self.on_msg(self._carry)

    def __repr__(self) -> str:
        return self.label

    def _carry(self, _widget: object, sent: Message, _buffers: object) -> None:
        self.send({"id": sent["id"], "reply": self.app.reply(sent["message"])})
