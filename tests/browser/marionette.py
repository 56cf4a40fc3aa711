"""Lets Selenium drive Firefox through Marionette, since Debian has no geckodriver.

Marionette is Firefox's own WebDriver server. A message is its length, a colon and JSON.
"""

import json
import socket
import subprocess
import time

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "ui.prefersReducedMotion": 1}

# From Selenium's name of a command to Marionette's.
COMMANDS = {
    "newSession": "NewSession", "get": "Navigate", "refresh": "Refresh",
    "findElement": "FindElement", "findElements": "FindElements", "clickElement": "ElementClick",
    "getElementText": "GetElementText", "w3cExecuteScript": "ExecuteScript",
    "actions": "PerformActions", "setWindowRect": "SetWindowRect",
}


class Firefox:
    """A command executor for selenium.webdriver.Remote. `stack` ends what it starts."""

    def __init__(self, program, profile, stack):
        profile.mkdir()
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        process = stack.enter_context(subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={"HOME": str(profile), "PATH": "/usr/bin:/bin"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        port = profile / "MarionetteActivePort"
        deadline = time.monotonic() + 120
        while not (port.exists() and port.read_text()):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Firefox did not start Marionette")
            time.sleep(0.05)
        connection = stack.enter_context(
            socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=120))
        self.stream = stack.enter_context(connection.makefile("rwb"))
        self.receive()  # Its greeting.

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        parameters = {} if command == "newSession" else parameters
        message = json.dumps([0, 0, "WebDriver:" + COMMANDS[command], parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result if isinstance(result, dict) and "value" in result else {"value": result}
