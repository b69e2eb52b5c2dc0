"""The newest-answer rule itself, in Python and in the script that the pages run."""

import time
from dataclasses import asdict
from random import Random

import pytest

from grader.apps.form import newest
from tests.apps.form.newest_cases import CASES, edit, stored
from tests.node import in_node

SCRIPT = "apps/notebook/notebook.js"
PARTS = ["mae_a", "rmse_a", "mae_b"]
BLANK = "%%answer practice3\n" + "\n".join(f"# A prompt (2 decimals)\n{p} = " for p in PARTS)


def test_the_script_meets_every_case_in_both_directions():
    pairs = [[stored(case.mine), stored(case.theirs)] for case in CASES]
    got = in_node(
        SCRIPT,
        """pairs => pairs.map(([a, b]) => [[a, b], [b, a]].map(([mine, theirs]) => {
            // As JupyterLab does, with the file that another tab has saved.
            const [cell] = mergedNotebook([], [{id: "x", ...mine}], [{id: "x", ...theirs}], 0);
            const earlier = replaced(answersIn(cell).why).map(({text}) => text);
            return [cell.source.split("\\n")[1], earlier, conflictsOf(mine, theirs).length > 0];
        }))""",
        pairs,
    )
    expected = {case.name: [[case.text, list(case.replaced), case.ask]] * 2 for case in CASES}
    assert dict(zip(expected, got, strict=True)) == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_python_meets_every_case_in_both_directions(case):
    sides = [
        [newest.Edit(each["at"], each["text"], each.get("run", "")) for each in side]
        for side in (case.mine, case.theirs)
    ]
    for mine, theirs in (sides, sides[::-1]):
        assert newest.merged([*mine, *theirs])[0].text == case.text
        assert tuple(each.text for each in newest.replaced([*mine, *theirs])) == case.replaced
        assert newest.doubtful(mine, theirs, round(time.time() * 1000)) == case.ask


def test_a_handouts_drafts_meet_every_case():
    """The page asks about every draft, so also about those whose times cannot be trusted."""
    got = in_node(
        "apps/handout/page/draft.js",
        """cases => cases.map(({mine, theirs}) => {
            globalThis.sessionStorage = {getItem: () => null, setItem() {}};
            globalThis.localStorage = {getItem: () => JSON.stringify({why: theirs}), setItem() {}};
            const {why} = new Drafts("hw1").store("sam", {why: mine});
            return [textOf(why), ...replaced(why).map(({text}) => text)];
        })""",
        list(map(asdict, CASES)),
    )
    assert got == [[case.text, *case.replaced] for case in CASES]


def story(seed):
    """Four tabs type, erase, and load each other's work. Each step is a millisecond later."""
    dice, steps = Random(seed), []
    for now in range(1, dice.randrange(5, 40)):
        tab, other = dice.sample(range(4), 2)
        text = dice.choice(["", f"{now}", f"{now}", f"{now}/4"])
        step = (
            {"from": other} if dice.random() < 0.3 else {"part": dice.choice(PARTS), "text": text}
        )
        steps.append({"tab": tab, "now": now, **step})
    orders = [dice.sample(range(4), 4) + dice.choices(range(4), k=2) for _ in range(6)]
    return {"steps": steps, "orders": orders}


def test_every_order_of_merging_gives_the_newest_text_and_keeps_each_tabs_last():
    stories = [story(seed) for seed in range(150)]
    results = in_node(
        SCRIPT,
        """([blank, stories]) => stories.map(({steps, orders}) => {
            const tabs = [0, 1, 2, 3].map(() => ({source: blank, metadata: {}}));
            const changes = steps.filter(({tab, now, from, part, text}) => {
                const cell = tabs[tab];
                if (from !== undefined) return void (tabs[tab] = mergedCells(cell, tabs[from]));
                const source = write(cell.source, layoutIn(cell.source), part, text);
                tabs[tab] = withText(cell, source, {tab: `tab${tab}`, now});
                return source !== cell.source;
            });
            const ends = orders.map(order => order.map(tab => tabs[tab]).reduce(mergedCells));
            return {changes, ends};
        })""",
        [BLANK, stories],
    )
    for result in results:
        first, *others = result["ends"]
        assert all(each == first for each in others)
        last = {each["part"]: each["text"] for each in result["changes"]}
        answers = [line for line in first["source"].split("\n") if " = " in line]
        assert answers == [f"{part} = {last.get(part, '')}" for part in PARTS]
        last_in_tab = {(each["tab"], each["part"]): each["text"] for each in result["changes"]}
        for (_, part), text in last_in_tab.items():
            assert text in [each["text"] for each in first["metadata"]["like_for_like_edits"][part]]


def test_python_types_as_the_script_does():
    """The third edit comes from a clock that is behind, and still wins."""
    keys = [("a", 10, "x"), ("a", 20, "xy"), ("b", 5, "z"), ("a", 30, "z!")]
    edits = []
    for tab, now, text in keys:
        edits = newest.merged([*edits, newest.typed(edits, text, tab, now)])
    assert [(each.at, each.text) for each in edits] == [(30, "z!"), (21, "z"), (20, "xy")]
    script = "keys => keys.reduce((edits, [tab, now, text]) => typed(edits, text, {tab, now}), [])"
    assert in_node(SCRIPT, script, keys) == list(map(asdict, edits))


def test_a_self_score_travels_with_its_answer_and_does_not_make_it_newer():
    scored = stored([edit("essay", 1, "a", score="yn", scoredAt=edit("", 9, "a")["at"])])
    got = in_node(
        SCRIPT,
        """([scored, plain, later]) => [plain, later].map(other => {
            const edits = answersIn(mergedCells(other, scored)).why;
            const back = chosen(edits, edits.at(-1))[0];
            return [edits[0].text, edits[0].score ?? "", back.text, back.score];
        })""",
        [scored, stored([edit("essay", 1, "a")]), stored([edit("better", 2, "b")])],
    )
    assert got == [["essay", "yn", "essay", "yn"], ["better", "", "essay", "yn"]]


def test_text_that_no_form_can_show_and_damaged_times_lose_nothing():
    odd = "%%answer practice3\nmae_a =\n5/4"
    got = in_node(
        SCRIPT,
        """([blank, odd]) => {
            const start = {source: blank, metadata: {[EDITS]: {mae_a: [7, {at: "x"}], rmse_a: 1}}};
            const asText = withText(start, odd, {tab: "a", now: 2});
            return [1, 3].map(now => {
                const inForm = withText(start, blank + "9", {tab: "b", now});
                const cell = mergedCells(asText, inForm);
                return [cell.source, JSON.stringify(cell.metadata)];
            });
        }""",
        [BLANK, odd],
    )
    assert [source for source, _ in got] == [odd, BLANK + "9"]
    assert all("5/4" in kept and '"9"' in kept for _, kept in got)


def test_two_copies_of_a_notebook_keep_every_change_to_a_students_own_cells():
    def cells(**sources):
        return [{"id": name, "source": text, "metadata": {}} for name, text in sources.items()]

    block = "%%answer practice2.why\n"
    base = cells(a="a", b="b", c="c", gone="x", why=f"{block}old")
    mine = cells(a="a here", b="b", c="c here", gone="x", why=f"{block}old", new="added here")
    theirs = cells(top="added there", a="a", b="b there", c="c there", why=f"{block}by hand")
    got = in_node(
        SCRIPT, "all => mergedNotebook(...all, 5).map(c => c.source)", [base, mine, theirs]
    )
    assert got == [
        *("added there", "a here", "b there", "c here", "c there"),
        *(f"{block}by hand", "added here"),
    ]
