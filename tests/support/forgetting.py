"""Forgets a fact, a session or a project, as the route does."""

from app.services.forgetting import target


def forget_fact(services, fact_id):
    return services.forget.erase(lambda db: target.of_fact(db, fact_id))


def forget_session(services, session_id):
    return services.forget.erase(lambda db: target.of_session(db, session_id))


def forget_project(services, project_id):
    return services.forget.erase(lambda db: target.of_project(db, project_id))
