"""`/healthz`, which anyone may ask and so says one word; and `/metrics`, which is the admins'."""

import structlog
from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest

from judge.agent import Judge
from judge.errors import JudgeError
from judge.serving.metrics import Figures
from judge.views.health import all_running

log = structlog.get_logger()


def router(judge: Judge) -> APIRouter:
    routes, registry = APIRouter(include_in_schema=False), CollectorRegistry()
    registry.register(Figures(judge))
    ProcessCollector(registry=registry)

    @routes.api_route("/healthz", methods=["GET", "HEAD"])
    def healthz() -> Response:
        try:
            running = all_running(judge)
        except JudgeError as error:
            log.error("health unknown", problem=str(error))
            running = False
        return PlainTextResponse("ok") if running else PlainTextResponse("failing", 503)

    @routes.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    return routes
