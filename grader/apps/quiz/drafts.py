"""What is typed into the quiz's forms. Part by part, the newest edit wins, and none is lost.

A sheet is one form: a place in an exam, or a practice question.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from uuid import uuid4

from grader.apps.form import newest
from grader.apps.form.newest import Edit
from grader.apps.progress.attempts import Clock
from grader.apps.progress.records import DraftEdit
from grader.apps.progress.store import Store


def histories(drafts: Iterable[DraftEdit]) -> dict[tuple[str, str], list[Edit]]:
    """The edits of each sheet's parts, newest first."""
    found = defaultdict(list)
    for draft in drafts:
        found[draft.sheet, draft.part].append(Edit(draft.edited, draft.typed, draft.run))
    return {place: merged for place, edits in found.items() if (merged := newest.merged(edits))}


@dataclass
class Drafts:
    """One tab's way to read and write them."""

    store: Store
    clock: Clock
    _tab: str = field(default_factory=lambda: uuid4().hex[:8])

    @property
    def now(self) -> int:
        return round(self.clock().timestamp() * 1000)

    def history(self, sheet: str) -> dict[str, list[Edit]]:
        found = histories(self.store.records(DraftEdit, sheet=sheet))
        return {part: edits for (_, part), edits in found.items()}

    def texts(self, sheet: str) -> dict[str, str]:
        return {part: edits[0].text for part, edits in self.history(sheet).items()}

    def edits(self, sheet: str, typed: Mapping[str, str]) -> list[DraftEdit]:
        """The records to add, now that these texts have been typed."""
        history, drafts = self.history(sheet), []
        for part, text in typed.items():
            earlier = history.get(part, [])
            if text != (earlier[0].text if earlier else ""):
                edit = newest.typed(earlier, text, self._tab, self.now)
                drafts.append(DraftEdit(sheet, part, text, edit.at, edit.run))
        return drafts

    def choose(self, sheet: str, part: str, text: str) -> None:
        """Bring an earlier text back. The one that it replaces can be brought back in turn."""
        history = self.history(sheet).get(part, [])
        if any(edit.text == text for edit in history):
            edit = newest.typed(history, text, uuid4().hex[:8], self.now)
            self.store.add([DraftEdit(sheet, part, text, edit.at, edit.run)])

    def recover(self, sheet: str, typed: Mapping[str, str], at: int) -> None:
        """Texts that were typed at that time, on a page that was left before they arrived."""
        known = self.texts(sheet)
        late = {part: text for part, text in typed.items() if text != known.get(part, "")}
        self.store.add(
            DraftEdit(sheet, part, text, at, f"late.{at}") for part, text in late.items()
        )
