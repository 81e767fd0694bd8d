"""A device at a table with no browser: it speaks as the page does, and keeps all that it hears."""

import json
import secrets

from websockets.sync.client import connect

from rulelang.cli.web.guards import COOKIE


class Seat:
    def __init__(self, address, table, token=None, language="en"):
        self.token = token or secrets.token_urlsafe(32)
        self.socket = connect(
            f"ws{address.removeprefix('http')}table/{table}?lang={language}",
            additional_headers={"Cookie": f"{COOKIE}={self.token}"},
            max_size=None,
            proxy=None,
        ).__enter__()
        self.heard, self.parts, self.news, self.sent = [], {}, {}, 0
        self.frame, self.is_showing = {}, True
        self.listen()

    def listen(self):
        self.heard.append(self.socket.recv(timeout=120))
        self.frame = json.loads(self.heard[-1])
        if self.frame["is"] == "frame":
            self.parts |= self.frame["parts"]
            self.news = self.frame["news"]
            if self.is_showing:
                self.socket.send(json.dumps({"do": "shown", "n": self.frame["n"]}))
        return self

    def until(self, holds):
        while not holds(self.parts):
            self.listen()
        return self

    def act(self, do, **fields):
        """Gives the news that came with the answer."""
        self.socket.send(json.dumps({"do": do, "at": self.frame["at"], **fields}))
        self.sent += 1
        news = self.listen().news
        while self.frame["acts"] < self.sent:
            news = news | self.listen().news
        return news

    @property
    def held(self):
        return {seat["player"]: seat["held"] for seat in self.parts["seats"]}


def words(runs):
    return "".join(run["text"] for run in runs)
