"""The JSON API: the same actions and views as the dashboard's and the command line's."""

from fastapi import APIRouter

from judge.web.api import acting, corrections, diagnosing, policy, reading, reference, rulings, suite


def router() -> APIRouter:
    routes = APIRouter()
    for part in (reading, acting, rulings, corrections, policy, suite, diagnosing, reference):
        routes.include_router(part.router())
    return routes
