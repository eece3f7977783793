"""Takes the manual's pictures from the demo: python -m scripts.screenshots. It needs Chromium and the models."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Each with its address, and something that is there once it has loaded.
PICTURES = {
    "today": ("screen=today", ".folders"),
    "conversations": ("screen=conversations&text=why did the photo upload crash?", ".passage"),
    "dreams": ("screen=dreams", ".report .figures"),
    "monologue": ("screen=monologue", ".hedging"),
    "memory": ("screen=memory", ".limit"),
}
SETTLING_MS = 1500


def take_pictures(sign_in: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900}, locale="en-GB", reduced_motion="reduce")
        page.goto(sign_in)
        page.wait_for_selector("main h1")
        for name, (address, mark) in PICTURES.items():
            page.evaluate("(address) => (location.hash = address)", address)
            page.wait_for_selector(mark)
            page.wait_for_timeout(SETTLING_MS)
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    no_desktop = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    command = [Path(sysconfig.get_path("scripts"), "dormouse"), "demo"]
    with subprocess.Popen(command, env=no_desktop, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            announced, _filled = demo.stdout.readline(), demo.stdout.readline()
            take_pictures(re.findall(r"http://\S+", announced)[0])
        finally:
            demo.terminate()
