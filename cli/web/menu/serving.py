"""The menu's routes: its socket, its pictures, and the rules of a game that has not begun."""

import json
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.web.channel import BadMessage, Channel, language_of
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.menu import forms, orders
from rulelang.cli.web.menu.choosing import Chooser
from rulelang.cli.web.menu.stock import stockroom
from rulelang.cli.web.showing.words import problem
from rulelang.diagnostics import RulesetError

_PICTURE_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "cache-control": "private, max-age=31536000, immutable",
}


def menu_routes(hall: Hall) -> list[BaseRoute]:
    return [
        Route("/menu/pictures/{checksum}.svg", partial(_picture, hall)),
        Route("/menu/rules", partial(_rules, hall)),
    ]


async def serve_menu(hall: Hall, channel: Channel) -> None:
    await Chooser(hall, channel).run()


async def _picture(hall: Hall, request: Request) -> Response:
    if not (drawing := stockroom(hall).gallery.pictures.get(request.path_params["checksum"])):
        raise HTTPException(404)
    return Response(drawing, headers=_PICTURE_HEADERS, media_type="image/svg+xml")


async def _rules(hall: Hall, request: Request) -> Response:
    stock, language = stockroom(hall), language_of(request, hall.language)
    try:
        order = orders.order_of(json.loads(request.query_params.get("order", "")))
    except (ValueError, RecursionError, BadMessage):
        raise HTTPException(400) from None
    carton = (await stock.up_to_date(language)).get(order.game)
    if not carton or orders.on_offer(order, carton) != order:
        raise HTTPException(404)
    async with stock.press:
        if await request.is_disconnected():
            raise HTTPException(408)
        try:
            return HTMLResponse(
                await hall.errands.run(partial(forms.book, carton, order, language))
            )
        except RulesetError as failure:
            return PlainTextResponse(problem(failure, Speaker(language)), 422)
