"""Reading a room sensor over Modbus. A device's register map is data."""

import time
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pymodbus import FramerType, ModbusException
from pymodbus.client import ModbusTcpClient

from common.errors import Refusal
from common.errors import gettext as _
from scoring.loggers.quantities import require_possible, rounded

Address = Annotated[int, Field(ge=0, le=65535)]
Factor = Annotated[Decimal, Field(gt=-(10**9), lt=10**9)]
TIMEOUT = 1.0
_DEVICE_FAILURE = 4


class SensorFailure(Refusal):
    """The sensor gave no usable reading. Says what to check."""


class SensorFault(SensorFailure):
    """The sensor answered, and its answer shows that it is not to be trusted."""


class Channel(BaseModel):
    """One quantity: its registers' number × `scale` + `offset`, in °C, %, kPa, lx or dB."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    quantity: Literal["temperature", "humidity", "pressure", "illuminance", "noise"]
    function: Annotated[int, Field(ge=3, le=4)]
    address: Address
    type: Literal["int16", "uint16", "int32", "uint32", "float32"] = "int16"
    # `big` is the high word first.
    word_order: Literal["big", "little"] = "big"
    scale: Factor = Decimal(1)
    offset: Factor = Decimal(0)
    # A register that is not zero while the value must not be trusted.
    fault: Address | None = None


def _map(function: int, scale: str, *channels: dict[str, object], **shared: str) -> list[Channel]:
    common = {"function": function, "scale": scale, **shared}
    return [Channel.model_validate(common | channel) for channel in channels]


PRESETS = {
    "XY-MD02": _map(
        4, "0.1", {"quantity": "temperature", "address": 1}, {"quantity": "humidity", "address": 2}
    ),
    "Seeed weather station": _map(
        4,
        "0.001",
        {"quantity": "temperature", "address": 0},
        {"quantity": "humidity", "address": 2},
        {"quantity": "pressure", "address": 4, "scale": "0.000001"},
        {"quantity": "illuminance", "address": 6},
        type="int32",
    ),
    "Siemens QFA3150/MO": _map(
        3,
        "0.01",
        {"quantity": "temperature", "address": 0, "fault": 1},
        {"quantity": "humidity", "address": 2, "fault": 3},
    ),
    "E+E EE072": _map(
        3,
        "1",
        {"quantity": "temperature", "address": 0x3EA},
        {"quantity": "humidity", "address": 0x3FC},
        type="float32",
        word_order="little",
    ),
}


def read_sensor(
    host: str,
    port: int,
    device_id: int,
    channels: Sequence[Channel],
    *,
    rtu: bool = False,
    timeout: float = TIMEOUT,
) -> dict[str, Decimal]:
    """All channels' values, or a `SensorFailure`. `rtu` suits a transparent serial gateway."""
    framer = FramerType.RTU if rtu else FramerType.SOCKET
    client = ModbusTcpClient(host, port=port, framer=framer, timeout=timeout, retries=0)
    place = {"host": host, "port": port, "id": device_id}
    deadline = time.monotonic() + 3 * timeout
    try:
        if not client.connect():
            message = _("Nothing answers at %(host)s:%(port)s. Check the address, power and cable.")
            raise SensorFailure(message % place)
        values: dict[str, Decimal] = {}
        for channel in channels:
            if time.monotonic() > deadline:
                raise TimeoutError
            values[channel.quantity] = _value(client, device_id, channel)
        return values
    except (ModbusException, OSError, UnicodeError) as error:
        message = _(
            "Unit %(id)s at %(host)s:%(port)s did not answer in time. "
            "Check the unit number, the framing and the serial line."
        )
        raise SensorFailure(message % place) from error
    finally:
        client.close()


def _value(client: ModbusTcpClient, device_id: int, channel: Channel) -> Decimal:
    def registers(address: int, count: int) -> Sequence[int]:
        holding = channel.function == 3
        read = client.read_holding_registers if holding else client.read_input_registers
        answer = read(address, count=count, device_id=device_id)
        if answer.isError() or len(answer.registers) != count:
            message = _(
                "The sensor refused register %(address)s (exception %(code)s). "
                "Check the unit number and the register map."
            )
            kind = SensorFault if answer.exception_code == _DEVICE_FAILURE else SensorFailure
            raise kind(message % {"address": address, "code": answer.exception_code})
        return answer.registers

    if channel.fault is not None and registers(channel.fault, 1)[0]:
        raise SensorFault(_("The sensor reports a fault in register %s.") % channel.fault)
    kind = client.DATATYPE[channel.type.upper()]
    words = registers(channel.address, kind.value[1])
    number = Decimal(str(client.convert_from_registers(words, kind, channel.word_order)))
    value = number * channel.scale + channel.offset if number.is_finite() else number
    try:
        require_possible(channel.quantity, value)
    except Refusal as problem:
        names = {"address": channel.address, "problem": problem}
        raise SensorFault(_("Register %(address)s: %(problem)s") % names) from None
    return rounded(value)
