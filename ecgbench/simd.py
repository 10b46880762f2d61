"""Vectors of floats that compiled code keeps in registers.

The compiler's own vectoriser handles only an innermost loop, so the sums of a convolution or of a
matrix product would go through memory at each term, at half the speed. Indices are into the
flattened array, and are not checked.
"""

from typing import Any

from llvmlite import binding, ir
from numba import extending, types
from numba.extending import models, register_model

# Four sums of this length fill half of the registers, which is enough to keep the FMA units busy.
FLOAT32_LANES = 64 if binding.get_host_cpu_features().get("avx512f") else 16
FLOAT64_LANES = 8  # few, as the learners' layers are narrow

# Untyped, as callers leave out the first parameter, numba's typing context.
intrinsic: Any = extending.intrinsic


class _Vector(types.Type):
    """numba's name for such a vector."""

    def __init__(self, element: ir.Type, lanes: int) -> None:
        super().__init__(f"{element}x{lanes}")
        self.llvm = ir.VectorType(element, lanes)


_VECTORS = {
    types.float32: _Vector(ir.FloatType(), FLOAT32_LANES),
    types.float64: _Vector(ir.DoubleType(), FLOAT64_LANES),
}
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    pointer = _VECTORS[signature.args[0].dtype].llvm.as_pointer()
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), pointer)


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Load a vector from a contiguous array."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _VECTORS[array.dtype](array, types.intp), code


@intrinsic
def store(_: Any, array: Any, index: Any, values: Any) -> Any:
    """Write a vector into a contiguous array."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, _VECTORS[array.dtype]), code


@intrinsic
def full(_: Any, value: Any) -> Any:
    """Put one value in every lane."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lane, vector = ir.IntType(32), signature.return_type.llvm
        first = builder.insert_element(vector(None), arguments[0], lane(0))
        return builder.shuffle_vector(first, first, ir.VectorType(lane, vector.count)(None))

    return _VECTORS[value](value), code


@intrinsic
def add_product(_: Any, total: Any, a: Any, b: Any) -> Any:
    """Return total + a b."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        product = builder.fmul(arguments[1], arguments[2], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return total(total, total, total), code


@intrinsic
def add_positive(_: Any, total: Any, a: Any) -> Any:
    """Return total + max(a, 0)."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = signature.return_type.llvm(None)
        positive = builder.select(builder.fcmp_ordered(">", arguments[1], zero), arguments[1], zero)
        return builder.fadd(arguments[0], positive)

    return total(total, total), code
