"""Answers the menu's page."""

from starlette.routing import BaseRoute

from rulelang.cli.web.channel import Channel
from rulelang.cli.web.hall import Hall


def menu_routes(hall: Hall) -> list[BaseRoute]:
    return []


async def serve_menu(hall: Hall, channel: Channel) -> None:
    await channel.receive()
