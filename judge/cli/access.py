"""The command that prints the dashboard's token."""

import typer

from judge.cli.common import DEFAULT_CONFIG, ConfigFile, opened, say

app = typer.Typer()


@app.command()
def token(config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Print the token for the dashboard and the API."""
    with opened(config) as judge:
        from judge.web.token import web_token

        say(web_token(judge.store.folder))
