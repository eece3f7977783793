"""Failures that a person can act on. Each says what happened and what to do."""


class DormouseError(Exception):
    def __init__(self, title: str, remedy: str = "") -> None:
        super().__init__(title, remedy)
        self.title = title
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.title} {self.remedy}".strip()


class BadInput(DormouseError):
    pass


class NotFound(DormouseError):
    pass


class Refused(DormouseError):
    """The request is fine, but not in the present state."""


class Unavailable(DormouseError):
    """Something that the work needs is missing for now."""


def file_fault(error: OSError) -> Unavailable:
    title = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
    return Unavailable(title, "Check its permissions and the free disk space.")
