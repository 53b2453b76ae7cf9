"""Column types that hand back enums and records, so that no bare string or dict passes for one."""

from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, Dialect, String, TypeDecorator

from judge.records.bills import Bill


class BillColumn(TypeDecorator[Bill]):
    impl, cache_ok = JSON(none_as_null=True), True

    def process_bind_param(self, value: Bill | None, dialect: Dialect) -> object:
        return None if value is None else [[*key, count] for key, count in value.items()]

    def process_result_value(self, value: Any, dialect: Dialect) -> Bill | None:
        return None if value is None else Bill({(model, kind): count for model, kind, count in value})


def enum_column(kind: type[StrEnum]) -> type[Any]:
    class Named(TypeDecorator[StrEnum]):
        impl, cache_ok = String, True

        def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
            return None if value is None else kind(value)

    return Named


def record_column(kind: Any, exclude_defaults: bool = False) -> type[Any]:
    adapter: TypeAdapter[Any] = TypeAdapter(kind)

    class Recorded(TypeDecorator[Any]):
        impl, cache_ok = JSON, True

        def process_bind_param(self, value: object, dialect: Dialect) -> object:
            return adapter.dump_python(value, mode="json", exclude_defaults=exclude_defaults)

        def process_result_value(self, value: object, dialect: Dialect) -> object:
            return None if value is None else adapter.validate_python(value)

    return Recorded
