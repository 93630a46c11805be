from django.apps import AppConfig


class ProductsConfig(AppConfig):
    name = "planning.products"
    verbose_name = "Product planning"

    def ready(self) -> None:
        from planning.products.plugin import ProductPlugin
        from sprintboard.episodes.plugins import register

        register(ProductPlugin())
