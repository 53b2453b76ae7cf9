"""The system's Chromium, kept off the network."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.programs import program

DESKTOP, PHONE = {"width": 1280, "height": 860}, {"width": 375, "height": 760}
FLAGS = ("gpu", "quic", "background-networking", "component-update", "sync")


@contextmanager
def chromium():
    path = program("/usr/bin/chromium")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{flag}" for flag in FLAGS)]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def sign_in(page, address, token, name="Dana"):
    page.goto(address)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Access token").fill(token)
    page.get_by_role("button", name="Sign in").click()
