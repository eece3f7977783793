"""A small invented history, and ways to search it."""

from app.domain.record import Narrowing

CAUSE = (
    "Found it. The upload handler opens each photo to read its size and never closes it, so after about a thousand"
    " of them the process runs out of descriptors. I have wrapped the call in a `with` block, and it now stays at 40."
)
REASON = (
    "I recommend Meilisearch. It runs as one small binary on the machine we already have, where Elasticsearch would"
    " need a JVM and a second server, and its typo tolerance is what the catalogue needs most."
)


def a_history(start):
    """Three sessions, from a function that starts one."""
    return (
        start().talk(
            "The gallery crashes every night with EMFILE, too many open files", "Let me look.", "go on", CAUSE
        ),
        start().talk("Should product search use Elasticsearch or Meilisearch?", REASON, "ok, do that", "It is set up."),
        start().talk("Rename the invoice footer", "The footer of each invoice now reads Thank you for your order."),
    )


def found(services, project, query, **only):
    services.capture.catch_up()
    return services.search.find(project, query, 10, Narrowing(**only)).passages


def quoted(services, project, query, **only):
    return [passage.text for passage in found(services, project, query, **only)]
