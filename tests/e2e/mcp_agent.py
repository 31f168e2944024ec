"""Plays a coding agent that uses `sitecheck mcp`, by itself or through one of the official clients."""

import itertools
import json
import re
import subprocess
import threading

from harness import ROOT, same, until

FORMS = ("sdk", "handshake", "stateless")


class Agent:
    def __init__(self, t, *args: object, form: str | None = None, env: dict | None = None):
        client = ["node", str(ROOT / "tests/e2e/mcp_client.js"), form] if form else []
        command = [*client, t.binary, "mcp", *map(str, args)]
        self.t = t
        self.process = t.spawn(command, env={"CI": ""} | (env or {}), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.lines: list[bytes] = []
        self._ids = itertools.count(1)
        self._reader = threading.Thread(target=lambda: [self.lines.append(line) for line in self.process.stdout], daemon=True)
        self._reader.start()

    @property
    def messages(self) -> list[dict]:
        messages = [json.loads(line) for line in self.lines]
        assert all(message["jsonrpc"] == "2.0" for message in messages), messages
        return messages

    def write(self, data: bytes) -> None:
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, method: str, **params: object) -> int:
        number = next(self._ids)
        self.write(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode() + b"\n")
        return number

    def cancel(self, number: int) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": number}}).encode() + b"\n")

    def answers(self, number: object) -> list[dict]:
        return [message for message in self.messages if message.get("id", "") == number]

    def answer(self, number: object) -> dict:
        assert until(lambda: self.answers(number) or self.process.poll() is not None, 55) and self.answers(number), f"no answer: {self.stderr}"
        return self.answers(number)[0]

    def begin(self, tool: str, **arguments: object) -> int:
        return self.send("tools/call", name=tool, arguments=arguments)

    def text(self, number: int, is_error: bool = False) -> str:
        result = self.answer(number)["result"]
        text = result["content"][0]["text"]
        same((result["isError"], len(text) < 8000), (is_error, True), f"isError, and whether it is short enough, of {text!r}")
        return text

    def call(self, tool: str, **arguments: object) -> str:
        """Calls until the run is done."""
        for _ in range(200):
            if not (text := self.text(self.begin(tool, **arguments))).startswith("Not done yet"):
                return text
        raise AssertionError(f"{tool} never finished")

    def refusal(self, tool: str, **arguments: object) -> str:
        return self.text(self.begin(tool, **arguments), is_error=True)

    @property
    def stderr(self) -> str:
        return (self.process.logs / "stderr").read_text(errors="replace")

    def leave(self) -> None:
        """Ends the input. Nothing may be left behind, and nothing but the protocol may have been printed."""
        self.process.stdin.close()
        self.t.finish(self.process, self.t.dir, 20).exits(0)
        self._reader.join()
        assert self.messages and "objects" not in self.stderr, self.stderr


def parts(text: str) -> tuple[str, str]:
    """An answer's own words, and what it quotes."""
    found = re.fullmatch(r"(.*?)^<(page-data-\w{16})>\n(.*)^</\2>", text, re.DOTALL | re.MULTILINE)
    assert found and found[2] not in found[3], text
    return found[1], found[3]
