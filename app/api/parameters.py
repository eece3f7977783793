from typing import Annotated

from litestar.di import NamedDependency
from litestar.params import FromQuery, PathParameter, QueryParameter, SkipValidation

from app.services.suite import Services

MAX_ID = 2**63 - 1

Injected = NamedDependency[SkipValidation[Services]]
Id = Annotated[int, PathParameter(ge=1, le=MAX_ID)]
Limit = Annotated[int | None, QueryParameter(ge=1, le=1_000_000)]
AnyProject = FromQuery[str | None]
