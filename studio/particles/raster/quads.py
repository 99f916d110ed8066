"""Arithmetic on a quad, four neighbouring pixels in one vector register, for use in numba kernels.

numba does not vectorise texture look-ups by itself. These are LLVM's portable vector operations, which
become NEON on Arm and SSE on x86. A channel of 255 stands for 1.
"""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

PIXELS = 4

_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))
_BYTES, _WORDS = ir.VectorType(_I8, 16), ir.VectorType(_I16, 16)
_INTS, _FLOATS = ir.VectorType(_I32, 4), ir.VectorType(ir.FloatType(), 4)

_operation: Callable[[Callable[..., Any]], Any] = intrinsic


class _QuadType(types.Type):  # type: ignore[misc]
    pass


_QUAD = _QuadType("Quad")
register_model(_QuadType)(lambda manager, quad: models.PrimitiveModel(manager, quad, _BYTES))


def _emit(signature: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic whose code is `build(builder, *arguments)`. Arrays arrive as their data pointers."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return build(builder, *arguments)

    return signature, generate


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), arguments)


def _pick(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    order = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(_I32, len(order))(order))


def _repeat(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, 4)(None), value, _I32(0))
    return _pick(builder, vector, vector, [0] * 4)


def _spread(builder: Any, vector: Any, byte: int) -> Any:
    """One byte of each pixel, copied to all four of its channels."""
    quad = builder.bitcast(vector, _BYTES)
    return _pick(builder, quad, quad, (lane // 4 * 4 + byte for lane in range(16)))


def _pointer(builder: Any, data: Any, index: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), kind.as_pointer())


def _product(builder: Any, first: Any, second: Any) -> Any:
    return builder.mul(builder.zext(first, _WORDS), builder.zext(second, _WORDS))


def _high_bytes(builder: Any, words: Any) -> Any:
    return builder.trunc(builder.lshr(words, _WORDS([8] * 16)), _BYTES)


def _mix(builder: Any, near: Any, far: Any, weight: Any) -> Any:
    # With 128 as each word's low byte, this is near × 256 and a half for rounding.
    interleaved = (lane // 2 + lane % 2 * 16 for lane in range(32))
    start = builder.bitcast(_pick(builder, _BYTES([128] * 16), near, interleaved), _WORDS)
    total = builder.sub(builder.add(start, _product(builder, far, weight)), _product(builder, near, weight))
    return _high_bytes(builder, total)


@_operation
def load(_: Any, pixels: Any, index: Any) -> Any:
    def build(builder: Any, data: Any, at: Any) -> Any:
        return builder.load(_pointer(builder, data, at, _BYTES), align=4)

    return _emit(_QUAD(pixels, types.int64), build)


@_operation
def store(_: Any, pixels: Any, index: Any, quad: Any) -> Any:
    def build(builder: Any, data: Any, at: Any, value: Any) -> None:
        builder.store(value, _pointer(builder, data, at, _BYTES), align=4)

    return _emit(types.void(pixels, types.int64, _QUAD), build)


@_operation
def has_bits(_: Any, pixels: Any, index: Any, bits: Any) -> Any:
    """Whether each of the four pixels at `index` has all of `bits` set."""

    def build(builder: Any, data: Any, at: Any, mask: Any) -> Any:
        pairs = _pointer(builder, data, at, _I64)
        both = builder.and_(
            builder.load(pairs, align=4), builder.load(builder.gep(pairs, [_I32(1)]), align=4)
        )
        twice = builder.or_(mask, builder.shl(mask, _I64(32)))
        return builder.icmp_unsigned("==", builder.and_(both, twice), twice)

    return _emit(types.boolean(pixels, types.int64, types.int64), build)


@_operation
def is_clear(_: Any, quad: Any) -> Any:
    def build(builder: Any, value: Any) -> Any:
        whole = ir.IntType(128)
        return builder.icmp_unsigned("==", builder.bitcast(value, whole), whole(0))

    return _emit(types.boolean(_QUAD), build)


@_operation
def solid(_: Any, argb: Any) -> Any:
    return _emit(_QUAD(types.uint32), lambda builder, value: builder.bitcast(_repeat(builder, value), _BYTES))


def _channelwise(name: str) -> Any:
    def define(_: Any, first: Any, second: Any) -> Any:
        return _emit(_QUAD(_QUAD, _QUAD), lambda builder, *quads: _call(builder, f"{name}.v16i8", *quads))

    return _operation(define)


def _channel(byte: int) -> Any:
    def define(_: Any, quad: Any) -> Any:
        return _emit(_QUAD(_QUAD), lambda builder, value: _spread(builder, value, byte))

    return _operation(define)


# Sums and differences stop at 255 and 0.
plus, minus, larger = map(_channelwise, ("uadd.sat", "usub.sat", "umax"))
blues, greens, reds, alphas = map(_channel, range(4))


@_operation
def times(_: Any, first: Any, second: Any) -> Any:
    def build(builder: Any, *quads: Any) -> Any:
        # Division by 255, rounded to the nearest, in two shifts.
        product = builder.add(_product(builder, *quads), _WORDS([128] * 16))
        return _high_bytes(builder, builder.add(product, builder.lshr(product, _WORDS([8] * 16))))

    return _emit(_QUAD(_QUAD, _QUAD), build)


@_operation
def mix(_: Any, near: Any, far: Any, weight: Any) -> Any:
    """From `near` towards `far` by `weight` 256ths."""
    return _emit(_QUAD(_QUAD, _QUAD, _QUAD), _mix)


@_operation
def positions(_: Any, first: Any, step: Any, last: Any) -> Any:
    """Four evenly spaced whole numbers, kept between 0 and `last`."""

    def build(builder: Any, *values: Any) -> Any:
        start, apart, most = (_repeat(builder, value) for value in values)
        wanted = builder.add(start, builder.mul(apart, _INTS([0, 1, 2, 3])))
        kept = _call(builder, "smin.v4i32", _call(builder, "smax.v4i32", wanted, _INTS(None)), most)
        return builder.bitcast(kept, _BYTES)

    return _emit(_QUAD(types.int32, types.int32, types.int32), build)


@_operation
def indices(_: Any, u: Any, v: Any, stride: Any) -> Any:
    """The texels at positions that have 16 bits of fraction."""

    def build(builder: Any, across: Any, down: Any, row_length: Any) -> Any:
        column, row = (builder.lshr(builder.bitcast(axis, _INTS), _INTS([16] * 4)) for axis in (across, down))
        return builder.bitcast(builder.add(builder.mul(row, _repeat(builder, row_length)), column), _BYTES)

    return _emit(_QUAD(_QUAD, _QUAD, types.int32), build)


@_operation
def fractions(_: Any, u: Any, v: Any) -> Any:
    """The top byte of each position's fraction: u's as blue and v's as green."""
    lanes = [lane // 2 * 2 + 1 + lane % 2 * 16 for lane in range(16)]
    return _emit(_QUAD(_QUAD, _QUAD), lambda builder, across, down: _pick(builder, across, down, lanes))


@_operation
def fetch(_: Any, texels: Any, start: Any, table: Any, index: Any, weight: Any) -> Any:
    """The four texels that `table` lists at `index`, each mixed with the one after it by `weight`."""

    def build(builder: Any, data: Any, first: Any, listed: Any, at: Any, towards: Any) -> Any:
        row = builder.gep(data, [first])
        halves = [ir.VectorType(_I64, 2)(None)] * 2
        for lane in range(4):
            offset = builder.load(builder.gep(listed, [builder.add(at, _I64(lane))]))
            pair = builder.load(_pointer(builder, row, builder.zext(offset, _I64), _I64), align=4)
            halves[lane // 2] = builder.insert_element(halves[lane // 2], pair, _I32(lane % 2))
        low, high = (builder.bitcast(half, _INTS) for half in halves)
        near, far = (builder.bitcast(_pick(builder, low, high, range(side, 8, 2)), _BYTES) for side in (0, 1))
        return _mix(builder, near, far, towards)

    return _emit(_QUAD(texels, types.int64, table, types.int64, _QUAD), build)


@_operation
def coverage(_: Any, offset: Any, step: Any, half_width: Any) -> Any:
    """How much of each pixel a strip covers. The first pixel lies `offset` from the strip's middle."""

    def build(builder: Any, *values: Any) -> Any:
        first, apart, half = (_repeat(builder, value) for value in values)
        distance = _call(
            builder, "fabs.v4f32", builder.fadd(first, builder.fmul(apart, _FLOATS([0, 1, 2, 3])))
        )
        inside = builder.fsub(builder.fadd(half, _FLOATS([0.5] * 4)), distance)
        most = _call(builder, "minnum.v4f32", builder.fadd(half, half), _FLOATS([1] * 4))
        share = _call(builder, "minnum.v4f32", _call(builder, "maxnum.v4f32", inside, _FLOATS(None)), most)
        return _spread(builder, builder.fptosi(builder.fmul(share, _FLOATS([255.5] * 4)), _INTS), 0)

    return _emit(_QUAD(types.float32, types.float32, types.float32), build)


@_operation
def take_next(_: Any, counter: Any) -> Any:
    """Add one to `counter[0]` and give what it was, safely between threads."""
    return _emit(
        types.int64(counter), lambda builder, data: builder.atomic_rmw("add", data, _I64(1), "monotonic")
    )
