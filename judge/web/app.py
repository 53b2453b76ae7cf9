"""What `judge serve` offers over HTTP. Each router guards itself."""

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse

from judge.agent import Judge
from judge.web import webhooks


def build(judge: Judge) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.include_router(webhooks.router(judge))

    @app.get("/healthz", response_class=PlainTextResponse)
    async def healthz() -> str:
        return "ok"

    return app
