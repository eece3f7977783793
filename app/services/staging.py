from app.services.context import Context


class Staging:
    def __init__(self, context: Context) -> None:
        self._context = context
