"""What the server refuses."""

import http.client
import json
import socket

import pytest
from click.testing import CliRunner
from seats import Seat
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rulelang.cli.main import cli
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.web import app, channel, serving
from rulelang.cli.web import hall as halls
from rulelang.cli.web.guards import Device, Gate


def get(hall, path, **headers):
    line = http.client.HTTPConnection(hall.address.split("/")[2], timeout=60)
    line.request("GET", path, headers={name.replace("_", "-"): v for name, v in headers.items()})
    response = line.getresponse()
    response.text = response.read().decode()
    line.close()
    return response


def closing_code(seat):
    seat.is_showing = False
    with pytest.raises(ConnectionClosed) as closed:
        seat.until(lambda _: False)
    return closed.value.rcvd.code


def test_only_its_own_host_and_its_own_pages_are_answered(server):
    hall = server("tictactoe")
    own, port = hall.address.removesuffix("/"), hall.address.split(":")[2][:-1]
    assert get(hall, "/menu").status == 200
    assert get(hall, "/menu", Host=f"localhost:{port}").status == 200
    assert get(hall, "/menu", Origin=own).status == 200
    assert get(hall, "/menu", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    for host in (
        "other.example",
        f"127.0.0.1.other.example:{port}",
        "",
        socket.gethostname() + "x",
    ):
        assert get(hall, "/menu", Host=host).status == 403
    assert get(hall, "/menu", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image").status == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"{own}.other.example"):
        assert get(hall, "/menu", Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws{own[4:]}/table/{hall.first.name}", origin=origin, proxy=None).__enter__()
    assert hall.first.seating.holders == {}


@pytest.mark.parametrize(
    ("is_lan", "peer", "host", "device"),
    [
        (True, "192.168.1.7", "192.168.1.2:8642", "guest"),
        (True, "192.168.1.2", "192.168.1.2:8642", "local"),
        (True, "192.168.1.7", "192.168.1.99:8642", None),
        (True, "192.168.1.7", "other.example:8642", None),
        (True, "1.2.3.4", "192.168.1.2:8642", None),
        (False, "127.0.0.1", "192.168.1.2:8642", None),
    ],
)
def test_on_a_home_network_it_knows_its_own_address(is_lan, peer, host, device):
    let_in, sent = [], []

    async def app(scope, receive, send):
        let_in.append("local" if scope["rulelang.device"].is_local else "guest")

    async def send(message):
        sent.append(message.get("status"))

    scope = {"type": "http", "client": (peer, 1), "server": ("192.168.1.2", 8642)}
    with pytest.raises(StopIteration):
        Gate(app, is_lan)(scope | {"headers": [(b"host", host.encode())]}, None, send).send(None)
    assert (let_in, sent[:1]) == (([device], []) if device else ([], [403]))


def test_it_listens_on_loopback_unless_asked():
    for is_lan, host in ((False, "127.0.0.1"), (True, "0.0.0.0")):
        with serving.listen(0, is_lan=is_lan).socket as listening:
            assert listening.getsockname()[0] == host


def test_no_request_names_a_file(server, home):
    hall = server("tictactoe")
    (home / "secret.js").write_text("secret", encoding="utf-8")
    copy = home / "data" / "rulelang" / "copy.json"
    copy.write_bytes(autosaves()[0].read_bytes())
    assert get(hall, "/page/link.js").status == 200
    for path in ("../app.py", "%2e%2e/app.py", "..%2fpage/link.js", f"{home}/secret.js", "a%00.js"):
        assert get(hall, f"/page/{path}").status == 404
    for name in ("..%5Ccopy", "copy", "%2A", "a%00"):
        assert get(hall, f"/table/{name}/rules").status == 404
        assert Seat(hall.address, name).frame["is"] == "gone"
    assert get(hall, "/table/..%2Fcopy/rules").status == 404
    assert len(hall.rooms) == 1


def test_a_page_gets_a_token_that_no_script_or_other_site_can_use(server):
    hall = server()
    first, second = (get(hall, "/menu", Cookie="rulelang-device=") for _ in range(2))
    cookies = [response.getheader("set-cookie") for response in (first, second)]
    assert cookies[0] != cookies[1] and "HttpOnly; SameSite=Lax" in cookies[0]
    assert "script-src 'self';" in first.getheader("content-security-policy")
    assert get(hall, "/menu", Cookie=cookies[0].split(";")[0]).getheader("set-cookie") == cookies[0]
    assert get(hall, "/host/guess").status == 404 and not hall.hosts
    assert get(hall, f"/host/{hall.host_key}").getheader("set-cookie") and len(hall.hosts) == 1


def test_a_bad_message_closes_its_own_socket_and_no_more(server, caplog):
    hall = server("tictactoe", seats=("human", "human"))
    player = Seat(hall.address, hall.first.name)
    fields = [
        {"do": "tile"},
        {"do": "tile", "tile": ["a1"]},
        {"do": "press", "button": True},
        {"do": "sit", "seat": "red", "name": "\ud800"},
        {"do": "fly"},
    ]
    for text in ("", "[]", "[" * 4_000, b"\xff", *fields):
        tab = Seat(hall.address, hall.first.name, player.token)
        tab.socket.send(json.dumps(text | {"at": tab.frame["at"]}) if text in fields else text)
        assert closing_code(tab) == 1008
    tab = Seat(hall.address, hall.first.name)
    tab.socket.send(" " * (channel.MOST_BYTES + 1))
    assert closing_code(tab) == 1009
    for do, named in (("press", {"button": -1}), ("tile", {"tile": "z9"})):
        assert player.act(do, **named)["reply"]["isRefusal"]
    player.act("tile", tile="a1")
    assert len(hall.first.table.match.actions) == 1 and not caplog.records


def test_a_flood_is_cut_off(server, monkeypatch):
    monkeypatch.setattr(channel, "A_SECOND", 0)
    hall = server("tictactoe")
    seat = Seat(hall.address, hall.first.name)
    for _ in range(channel.AT_ONCE - 1):
        seat.act("back")
    for _ in range(2):
        seat.socket.send(json.dumps({"do": "shown", "n": 1}))
    assert closing_code(seat) == 1008


def test_a_costly_message_counts_as_several(server, monkeypatch):
    monkeypatch.setattr(channel, "A_SECOND", 0)
    hall = server("tictactoe")
    seat = Seat(hall.address, hall.first.name)
    with pytest.raises(ConnectionClosed):
        for _ in range(channel.AT_ONCE // 10):
            seat.act("sit", seat="red", name="")


def test_there_are_only_so_many_pages_and_tables(server, monkeypatch):
    CliRunner().invoke(cli, ["play", "tictactoe"], input="a1\n")
    name, hall = autosaves()[0].stem, server("tictactoe")
    monkeypatch.setattr(halls, "MOST_TABLES", 1)
    assert "Too many games" in Seat(hall.address, name).frame["why"]
    monkeypatch.setattr(app, "MOST_PAGES", 0)
    with pytest.raises(ConnectionClosed, match="1013"):
        Seat(hall.address, hall.first.name)


def test_a_guest_is_given_no_seat_and_no_terminal_game(server, monkeypatch):
    CliRunner().invoke(cli, ["play", "tictactoe"], input="a1\n")
    name, hall = autosaves()[0].stem, server("tictactoe", lan=True)
    monkeypatch.setattr(hall, "is_at_home", lambda device: False)
    assert Seat(hall.address, hall.first.name).held["red"] == "open"
    assert Seat(hall.address, name).frame["is"] == "gone"


def test_only_the_host_brings_a_terminal_game_to_the_browser(server):
    CliRunner().invoke(cli, ["play", "tictactoe"], input="a1\n")
    hall, name = server(), autosaves()[0].stem
    guest = Device("guest", is_local=False)
    assert not hall.may_open(name, guest)
    Seat(hall.address, name)
    assert hall.may_open(name, guest)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("cave --lan", "need --web"),
        ("cave --web --plain", "does not go with --web"),
        ("--web --save game.json", "needs a RULESET"),
        ("cave --web --port 70000", "not in the range"),
        ("cave --web --port TAKEN", "it is in use"),
        ("nonsense --web --port 0", "nonsense"),
    ],
)
def test_a_command_that_cannot_be_served_says_why(arguments, told):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = arguments.replace("TAKEN", str(taken.getsockname()[1]))
        result = CliRunner().invoke(cli, ["play", *arguments.split()], catch_exceptions=False)
    assert result.exit_code and told in result.output and not autosaves()
