"""Prints the OpenAPI schema as it is served. It needs no running app, and opens no store."""

import json
from typing import cast

from app.api.factory import create_app
from app.api.guard import Keys
from app.api.schema import completed
from app.services.suite import Services
from app.system.owner import Address

if __name__ == "__main__":
    unserved = create_app(cast(Services, None), Keys(Address(0, "")), bool)
    print(json.dumps(completed(unserved.openapi_schema.to_schema()), indent=2))
