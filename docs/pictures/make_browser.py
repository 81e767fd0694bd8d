"""Makes browser.png, the README's picture: the cave on a laptop, and a card game on a phone.

Run it in the project's environment, with Chromium on PATH: python docs/pictures/make_browser.py
"""

import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from make import game_in_progress
from playwright.sync_api import Browser, sync_playwright

from rulelang.interpreter.runtime import saves

STYLE = """
body { margin: 0; width: max-content; display: flex; gap: 24px; }
img { height: 640px; border: 10px solid #23201c; border-radius: 16px; }
img + img { border-radius: 30px; }
"""


def screenshot(browser: Browser, width: int, *arguments: str) -> str:
    call = [sys.executable, "-m", "rulelang", "play", "--web", "--port", "0", "--no-browser"]
    with subprocess.Popen([*call, *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            page = browser.new_page(viewport={"width": width, "height": 640}, locale="en")
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("body[data-state=ready] [data-open]")
            return b64encode(page.screenshot(animations="disabled")).decode()
        finally:
            server.terminate()


def main(scratch: Path) -> None:
    os.environ["XDG_DATA_HOME"] = str(scratch)
    table, saved = game_in_progress(), scratch / "cave.json"
    saved.write_text(saves.as_text(saves.Save.of(table.match, table.setting)), encoding="utf-8")
    cards = "crazy_eights --seed 3 --seats human,search,search --names Ann,Boris"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shots = (
            screenshot(browser, 1100, "--resume", str(saved)),
            screenshot(browser, 360, *cards.split()),
        )
        page = browser.new_page()
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        page.set_content(f"<!doctype html><style>{STYLE}</style>{images}")
        path = Path(__file__).with_name("browser.png")
        page.locator("body").screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
