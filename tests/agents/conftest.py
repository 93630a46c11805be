from tests.mock_model import model

__all__ = ["model"]
