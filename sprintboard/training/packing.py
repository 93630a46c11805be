"""Faster matrix products on an x86 CPU, for the weights that training never changes.

A pass over a few tokens spends its time reading the weights. They are published in 16 bits, so reading them
that way loses next to nothing, and the sums are still made in 32.
"""

from functools import cached_property
from typing import Any

import torch


def pack_frozen_weights(network: Any) -> Any:
    """Leaves the network as it is on a GPU, and where torch is built without these kernels."""
    if network.device.type != "cpu" or "fbgemm" not in torch.backends.quantized.supported_engines:
        return network
    for layer in network.modules():
        if type(layer) is torch.nn.Linear and not layer.weight.requires_grad:
            layer.forward = _PackedLinear(layer)
    return network


class _PackedLinear:
    def __init__(self, layer: Any) -> None:
        self._weight = layer.weight
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight, layer.bias)

    @cached_property
    def transposed(self) -> Any:
        return torch.ops.quantized.linear_prepack_fp16(self._weight.T.contiguous(), None)

    def __call__(self, inputs: Any) -> Any:
        if inputs.requires_grad:
            return _Product.apply(inputs, self)
        return torch.ops.quantized.linear_dynamic_fp16(inputs, self.packed)


class _Product(torch.autograd.Function):  # type: ignore[misc]
    """Torch has no derivative for the packed kernel."""

    @staticmethod
    def forward(context: Any, inputs: Any, layer: _PackedLinear) -> Any:
        context.layer = layer
        return layer(inputs.detach())

    @staticmethod
    def backward(context: Any, gradient: Any) -> tuple[Any, None]:
        return torch.ops.quantized.linear_dynamic_fp16(gradient, context.layer.transposed), None
