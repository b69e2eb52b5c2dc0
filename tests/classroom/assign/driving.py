"""A handout's page, as a student handles it."""

from playwright.sync_api import expect

MINE, OWN = "They are mine", "This is my own computer"


def begin(tab, path, typed_id=None):
    tab.goto(path.as_uri())
    expect(tab.locator("#bar")).to_be_visible()
    if typed_id:
        enter_id(tab, typed_id)
    return tab


def another(tab):
    return tab.context.new_page()


def enter_id(tab, typed_id, *replies):
    tab.get_by_label("Your student ID").fill(typed_id)
    tab.keyboard.press("Enter")
    for reply in replies:
        tab.get_by_role("button", name=reply).click()


def field(tab, part):
    return tab.locator(f'#questions [name="{part}"]')


def answer(tab, answers):
    for block, typed in answers.items():
        form = tab.locator(f'[data-block="{block}"]')
        if isinstance(typed, str):
            form.locator("textarea").fill(typed)
            continue
        for part, text in typed.items():
            if form.locator(f'[name="{part}"][type=text]').count():
                form.locator(f'[name="{part}"]').fill(text)
            else:
                for option in text.split(", "):
                    form.locator(f'[name="{part}"][value="{option}"]').check()


def save(tab, folder, button="Save my work"):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
