"""Firefox and WebKit as Debian ships them, behind the few calls that a test needs."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.support.services import eventually, free_port, is_listening


@dataclass
class Browser:
    driver: Any
    visit: Any

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def text_of(self, selector):
        return self.run(f"document.querySelector({selector!r})?.textContent ?? ''")

    def press(self, selector):
        lit = f"{selector}:not([aria-disabled=true])"
        eventually(lambda: self.run(f"Boolean(document.querySelector({lit!r})?.offsetParent)"))
        self.driver.find_element("css selector", selector).click()


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"{names[0]} was not found on PATH."
    )


@contextmanager
def running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    port = free_port()
    # All but loopback goes to a proxy that is not there, so Firefox calls nobody.
    preferences = {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = free_port()
    lines = (f"user_pref({name!r}, {value!r});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", folder]
    with running(command, env=os.environ | {"HOME": str(folder)}):
        eventually(lambda: is_listening(port), seconds=120)
        driver = Marionette(port=port)
        driver.start_session()
        try:
            yield Browser(driver, driver.navigate)
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    port, command = free_port(), program("WebKitWebDriver")
    with ExitStack() as stack:
        screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
        display = stack.enter_context(running(screen, stdout=subprocess.PIPE)).stdout.readline()
        environment = {"DISPLAY": f":{int(display)}", "HOME": str(folder)}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU
        stack.enter_context(running([command, f"--port={port}"], env=os.environ | environment))
        eventually(lambda: is_listening(port))
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions())
        stack.callback(driver.quit)
        yield Browser(driver, driver.get)
