"""Faster matrix products on an x86 CPU, for the weights that training never changes.

A pass over a few tokens spends its time reading the weights. They are published in 16 bits, so reading them
that way loses next to nothing. A CPU that can also multiply in bfloat16 does so, as a GPU would.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import torch

Product = Callable[[Any], Any]
"""Multiplies its inputs by one layer's weights."""
Packer = Callable[[Any, Any], Product]


def pack_frozen_weights(network: Any) -> Any:
    """Leaves the network as it is on a GPU, and where torch is built without these kernels."""
    if network.device.type != "cpu" or "fbgemm" not in torch.backends.quantized.supported_engines:
        return network
    pack = _in_bfloat16 if cpu_has_bfloat16() else _in_float16
    for layer in network.modules():
        if type(layer) is torch.nn.Linear and not layer.weight.requires_grad:
            layer.forward = _PackedLinear(layer, pack)
    return network


def precision_of(network: Any) -> Any:
    """The type that its layers multiply in. Cached keys and values need no finer one."""
    is_packed = any(isinstance(layer.forward, _PackedLinear) for layer in network.modules())
    return torch.bfloat16 if is_packed and cpu_has_bfloat16() else network.dtype


def cpu_has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def _in_float16(weight: Any, bias: Any) -> Product:
    packed = torch.ops.quantized.linear_prepack_fp16(weight, bias)
    return partial(torch.ops.quantized.linear_dynamic_fp16, W_prepack=packed)


def _in_bfloat16(weight: Any, bias: Any) -> Product:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.bfloat16(), 64)
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(
        inputs.bfloat16(), packed, bias, "none", [], ""
    ).float()


class _PackedLinear:
    def __init__(self, layer: Any, pack: Packer) -> None:
        self._layer = layer
        self._pack = pack
        self.product = pack(layer.weight, layer.bias)

    @cached_property
    def transposed_product(self) -> Product:
        return self._pack(self._layer.weight.T.contiguous(), None)

    def __call__(self, inputs: Any) -> Any:
        return _Product.apply(inputs, self) if inputs.requires_grad else self.product(inputs)


class _Product(torch.autograd.Function):  # type: ignore[misc]
    """Torch has no derivative for the packed kernels."""

    @staticmethod
    def forward(context: Any, inputs: Any, layer: _PackedLinear) -> Any:
        context.layer = layer
        return layer.product(inputs.detach())

    @staticmethod
    def backward(context: Any, gradient: Any) -> tuple[Any, None]:
        return context.layer.transposed_product(gradient), None
