from app.domain.projects import Switch
from app.services.screens.left_off import left_off


def shown(services, project=None):
    services.capture.catch_up()
    return [(one.session.title, one.open) for one in left_off(services.context, services.recent_work, project)]


def test_each_project_has_its_last_session_however_old_with_what_that_left_open(
    services, session, project, home, clock
):
    (blog := home / "blog").mkdir()
    session().talk("Rename the cart module.", "I renamed it.")
    clock.advance(days=1)
    session(blog).talk("Add an RSS feed to the blog.", "I added the feed.")
    clock.advance(days=1)
    session().talk("Add refunds to the invoice page.")
    clock.advance(days=90)

    refunds = (
        "Add refunds to the invoice page.",
        ["Open goal: Add refunds to the invoice page. The last prompt has no reply."],
    )
    assert shown(services) == [refunds, ("Add an RSS feed to the blog.", [])]
    assert shown(services, project) == [refunds]


def test_an_excluded_project_is_not_shown(services, session, project):
    session().talk("Add refunds to the invoice page.")
    assert shown(services)
    services.projects.set_switch(project, Switch.CAPTURE, on=False)
    assert shown(services) == shown(services, project) == []
