"""`rulelang lsp`."""

from importlib.util import find_spec

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors add it.
def command() -> None:
    """Run the language server, for an editor to talk to."""
    if find_spec("pygls") is None:
        raise click.ClickException(
            'The language server needs pygls. Install it with `pip install "rulelang[lsp]"`, '
            "or with `pipx inject rulelang pygls`."
        )
    from rulelang.cli.lsp.server import server

    server.start_io()
    raise click.exceptions.Exit(server.status)
