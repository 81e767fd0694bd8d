"""A person at the table in a browser, for tests and for the README's picture."""

import shutil

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Visitor:
    def __init__(self, context, address, *, quick=True):
        self.context = context
        self.errors = []
        context.set_default_timeout(120_000)
        if quick:
            context.add_init_script(
                "location.host && localStorage.setItem('rulelang-quick', 'yes')"
            )
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.page = context.new_page()
        self.page.goto(address)

    def ready(self, selector=""):
        """Waits until the page takes picks, and holds something that fits the selector."""
        within = f":has({selector})" if selector else ""
        self.page.wait_for_selector(f"body[data-state=ready]{within}", state="attached")
        return self

    def click(self, selector):
        self.ready(selector).page.locator(selector).first.click()
        return self.ready()
